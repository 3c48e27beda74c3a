"""The files for agents that describe the course as a whole."""

from collections.abc import Callable, Iterator

import yaml

from lessonpress.base.encoding import json_bytes
from lessonpress.base.messages import message
from lessonpress.base.resources import SITE
from lessonpress.model import addresses
from lessonpress.model.course import Course
from lessonpress.model.summaries import Entry, Summary
from lessonpress.render.agents.catalogue import catalogue_files
from lessonpress.render.agents.llms import full_text_files, llms_txt


def course_files(
    course: Course, summaries: list[Summary], content_of: Callable[[Entry], bytes]
) -> Iterator[tuple[str, bytes]]:
    """Site paths and their bytes. `summaries` are in reading order."""
    yield from catalogue_files(course, summaries)
    yield addresses.LLMS, llms_txt(course)
    yield from full_text_files(course, summaries, content_of)
    yield addresses.OPENAPI, _openapi(course)
    for path, schema in addresses.SCHEMA_FILES.items():
        yield path, schema.read_bytes()


def _openapi(course: Course) -> bytes:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    description = yaml.load((SITE / "openapi.yml").read_bytes(), loader)
    description["info"]["title"] = course.settings.site_name or message("course.untitled")
    description["servers"][0]["url"] = course.settings.site_url.rstrip("/") or ".."
    return json_bytes(description)

"""The files for agents that describe the course as a whole."""

from collections.abc import Callable, Iterator

from lessonpress.model import addresses
from lessonpress.model.course import Course
from lessonpress.model.summaries import Entry, Summary
from lessonpress.render.agents.catalogue import catalogue_files
from lessonpress.render.agents.llms import full_text_files, llms_txt
from lessonpress.render.agents.openapi import openapi_bytes


def course_files(
    course: Course, summaries: list[Summary], content_of: Callable[[Entry], bytes]
) -> Iterator[tuple[str, bytes]]:
    """Site paths and their bytes. `summaries` are in reading order."""
    yield from catalogue_files(course, summaries)
    yield addresses.LLMS, llms_txt(course)
    yield from full_text_files(course, summaries, content_of)
    yield addresses.OPENAPI, openapi_bytes(course.settings)
    for path, schema in addresses.SCHEMA_FILES.items():
        yield path, schema.read_bytes()

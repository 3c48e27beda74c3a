"""What the theme's templates and our scripts need from the course and the message catalogue."""

import json
from urllib.parse import quote, unquote, urlsplit

from lessonpress.base.messages import catalogue, message
from lessonpress.base.resources import SITE
from lessonpress.model.course import Course
from lessonpress.render.course.head_tags import site_links
from lessonpress.render.templates import render

MESSAGES_SCRIPT = "assets/lessonpress/messages.js"
"""Its site path. Pages must load it before our other scripts."""


def template_globals(course: Course) -> dict[str, object]:
    """`lessonpress` in the theme's templates. Its URLs are absolute, as the 404 page needs."""
    root = quote(unquote(urlsplit(course.settings.site_url).path))
    links = render("listings.shortcuts", root, course)
    return {"head": site_links(root), "ways": links, "message": message}


def messages_script(course: Course) -> str:
    """Defines `lessonpressMessage(key, values)`, the browser's counterpart of `message`."""
    languages = sorted({"", *(entry.lang for entry in course.lessons)})
    data = json.dumps({lang: _script_messages(course, lang) for lang in languages})
    return f"window.lessonpressMessages = {data};\n" + (SITE / "messages.js").read_text("utf-8")


def _script_messages(course: Course, lang: str) -> dict[str, object]:
    chosen = course.settings.catalogue(lang)
    entries = catalogue() | chosen.translated
    messages = {key: entry for key, entry in entries.items() if key.startswith("script.")}
    return {"language": chosen.language, "messages": messages}

"""Material's own search plugin, which gives way to Pagefind unless that is turned off."""

from html import escape
from typing import Any
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig

from lessonpress.model.course import Course


def builtin_search(config: MkDocsConfig) -> Any:
    return config.plugins.get("material/search")


def add_lessons(config: MkDocsConfig, course: Course) -> None:
    """By title and description. Its index is one file, which every reader downloads whole."""
    if (plugin := builtin_search(config)) and plugin.config.enabled:
        plugin.search_index.entries += [
            {"location": quote(e.page), "title": escape(e.title), "text": escape(e.description)}
            for e in course.lessons
        ]

"""Which reader takes which file. A reader turns a file's text into a `ParsedLesson`."""

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from msgspec import Struct

from lessonpress.base.sources import Source
from lessonpress.model.front_matter import FrontMatter
from lessonpress.model.settings import Settings

if TYPE_CHECKING:
    from lessonpress.model.lesson import ParsedLesson


class Reader(Struct, frozen=True):
    """Functions by name, so that a run loads only the readers that it uses."""

    lesson: str
    """Takes what `parse_lesson` does. Raises ContentError where the file is no lesson."""
    front_matter: str | None = None
    """Reads that alone, from the source. None for a format that has none."""


MARKDOWN = Reader(
    "lessonpress.readers.markdown.lesson:read_markdown",
    "lessonpress.readers.front_matter:read_front_matter",
)
READERS = {
    ".md": MARKDOWN,
    ".markdown": MARKDOWN,
    ".json": Reader("lessonpress.readers.record:read_record"),
}
LESSON_SUFFIXES = tuple(READERS)
_function = cache(resolve_name)


def is_lesson_file(settings: Settings, docs_path: str) -> bool:
    folder = settings.options.lessons_dir
    is_inside = docs_path.startswith(folder + "/") or folder == "."
    return is_inside and docs_path.lower().endswith(LESSON_SUFFIXES)


def parse_lesson(source: Source, docs_path: str, settings: Settings) -> "ParsedLesson":
    lesson: ParsedLesson = _function(_reader(docs_path).lesson)(source, docs_path, settings)
    return lesson


def front_matter_of(source: Source, docs_path: str) -> FrontMatter | None:
    name = _reader(docs_path).front_matter
    return _function(name)(source) if name else None


def _reader(docs_path: str) -> Reader:
    return READERS["." + docs_path.rpartition(".")[2].lower()]

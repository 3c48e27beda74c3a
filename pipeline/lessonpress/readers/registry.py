"""Which reader takes which file. A reader turns a file's text into a `ParsedLesson`."""

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from msgspec import Struct

from lessonpress.base.sources import Source
from lessonpress.model.course_index import CourseIndex
from lessonpress.model.front_matter import FrontMatter
from lessonpress.model.settings import Settings
from lessonpress.readers.dialects import has_signs

if TYPE_CHECKING:
    from lessonpress.model.lesson import ParsedLesson


class Reader(Struct, frozen=True):
    """Functions by name, so that a run loads only the readers that it uses."""

    lesson: str | None = None
    """Takes a source, its path and the settings. Raises ContentError where it is no lesson."""
    front_matter: str | None = None
    """Reads that alone, from the source. None for a format that has none."""
    dialect: str | None = None
    """Takes the course too. It stands in for `lesson` where the text needs translating."""


MARKDOWN = Reader(
    "lessonpress.readers.markdown.lesson:read_markdown",
    "lessonpress.readers.front_matter:read_front_matter",
    "lessonpress.readers.translation.document:read_dialect",
)
READERS = {
    ".md": MARKDOWN,
    ".markdown": MARKDOWN,
    ".json": Reader("lessonpress.readers.record:read_record"),
    ".qmd": Reader(None, MARKDOWN.front_matter, MARKDOWN.dialect),
    ".ipynb": Reader(
        front_matter="lessonpress.readers.notebook.front_matter:read_notebook_front_matter",
        dialect="lessonpress.readers.notebook.lesson:read_notebook",
    ),
}
SOURCE_FORMATS = (".qmd", ".ipynb")
"""Such a file may also be a download."""
LESSON_SUFFIXES = tuple(READERS)
_function = cache(resolve_name)


def is_lesson_file(settings: Settings, docs_path: str) -> bool:
    folder = settings.options.lessons_dir
    is_inside = docs_path.startswith(folder + "/") or folder == "."
    return is_inside and docs_path.lower().endswith(LESSON_SUFFIXES)


def is_translated(docs_path: str, text: str) -> bool:
    reader = _reader(docs_path)
    return bool(reader.dialect) and (not reader.lesson or has_signs(text))


def parse_lesson(
    source: Source, docs_path: str, settings: Settings, course: CourseIndex | None = None
) -> "ParsedLesson":
    """Without the course, references to other lessons are faults."""
    reader, lesson = _reader(docs_path), None
    if not (reader.lesson and course and course.is_plain) and is_translated(docs_path, source.text):
        lesson = _function(reader.dialect)(source, docs_path, settings, course)
    named = course.named(docs_path) if course else docs_path
    parsed: ParsedLesson = lesson or _function(reader.lesson)(source, named, settings)
    return parsed


def front_matter_of(source: Source, docs_path: str) -> FrontMatter | None:
    name = _reader(docs_path).front_matter
    return _function(name)(source) if name else None


def _reader(docs_path: str) -> Reader:
    return READERS["." + docs_path.rpartition(".")[2].lower()]

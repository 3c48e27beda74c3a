"""Which reader takes which file. A reader turns a file's text into a `ParsedLesson`."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from lessonpress.base.sources import Source
from lessonpress.model.settings import Settings

if TYPE_CHECKING:
    from lessonpress.model.lesson import ParsedLesson

Reader = Callable[[Source, str, Settings], "ParsedLesson"]
"""Takes the text, its path in `docs_dir` and the settings. Raises ContentError for no lesson."""

# By name, so that a run loads only the readers that it uses.
READERS = {
    ".md": "lessonpress.readers.markdown.lesson:read_markdown",
    ".markdown": "lessonpress.readers.markdown.lesson:read_markdown",
    ".json": "lessonpress.readers.record:read_record",
}
LESSON_SUFFIXES = tuple(READERS)


def parse_lesson(source: Source, docs_path: str, settings: Settings) -> "ParsedLesson":
    reader: Reader = resolve_name(READERS["." + docs_path.rpartition(".")[2].lower()])
    return reader(source, docs_path, settings)

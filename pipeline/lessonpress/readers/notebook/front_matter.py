"""A notebook's front matter: the YAML in its first cell, and then its own metadata."""

from msgspec.structs import replace

from lessonpress.base.diagnostics import Place
from lessonpress.base.sources import Source, line_starts
from lessonpress.model.front_matter import FrontMatter
from lessonpress.readers.foreign_keys import person_name
from lessonpress.readers.front_matter import read_front_matter
from lessonpress.readers.notebook.file import NotebookFile
from lessonpress.readers.spliced_text import Locate


class _CellSource(Source):
    def __init__(self, path: str, text: str, locate: Locate) -> None:
        super().__init__(path, text.replace("\r\n", " \n"))
        self._locate = locate

    def place(self, offset: int, pointer: str | None = None) -> Place:
        return self._locate(offset)


def read_notebook_front_matter(source: Source) -> FrontMatter:
    return front_matter_in(NotebookFile(source))


def front_matter_in(file: NotebookFile) -> FrontMatter:
    """Its `body_offset` is within the first cell, and its other offsets within the file."""
    source, front, metadata = file.places.source, FrontMatter(), file.metadata
    places = {}
    if file.cells and file.cells[0].cell_type != "code":
        cell = _CellSource(source.path, *file.text(file.cells[0].source, "cells", 0, "source"))
        front = read_front_matter(cell)
        places = {key: cell.place(offset) for key, offset in front.offsets.items()}
    if not front.title and isinstance(title := metadata.get("title"), str):
        front.title, places["title"] = title.strip(), file.places.of("metadata", "title")
    if not front.author and isinstance(authors := metadata.get("authors"), list):
        front.author = ", ".join(filter(None, map(person_name, authors))) or None
    front.draft |= bool(metadata.get("draft"))
    starts = line_starts(source.text) if places else []
    offsets = {key: starts[place.line - 1] + place.column - 1 for key, place in places.items()}
    return replace(front, offsets=offsets)

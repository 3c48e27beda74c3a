"""A notebook's file: its cells, its metadata, and the place of each character in its strings."""

from bisect import bisect_right
from itertools import accumulate
from typing import Any

from msgspec import Struct, ValidationError, convert

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place
from lessonpress.base.jsonfiles import JsonPlaces, read_json
from lessonpress.base.sources import Source
from lessonpress.readers.spliced_text import Locate

Lines = str | list[str]


class Output(Struct):
    output_type: str
    name: str = ""
    text: Lines = ""
    data: dict[str, Any] = {}
    metadata: dict[str, Any] = {}
    ename: str = ""
    evalue: str = ""
    traceback: list[str] = []


class Cell(Struct):
    cell_type: str
    source: Lines = ""
    metadata: dict[str, Any] = {}
    outputs: list[Output] = []
    attachments: dict[str, dict[str, Any]] | None = None


class Notebook(Struct):
    cells: list[Cell]
    metadata: dict[str, Any] = {}


def text_of(lines: object) -> str:
    return "".join(map(str, lines)) if isinstance(lines, list) else str(lines)


class NotebookFile:
    """Raises ContentError where the file is no notebook."""

    def __init__(self, source: Source) -> None:
        fields, self.places = read_json(source), JsonPlaces(source)
        try:
            notebook = convert(fields, Notebook)
        except ValidationError as error:
            is_old = isinstance(fields, dict) and "worksheets" in fields
            cause = "it has the format of 2014 or earlier" if is_old else str(error)
            message = f"This is no notebook of format 4: {cause}."
            hint = "Open it in Jupyter and save it, or name it in `exclude_docs`."
            raise ContentError(
                Diagnostic("notebook-invalid", self.places.of(), message, hint)
            ) from error
        self.cells, self.metadata = notebook.cells, notebook.metadata

    def text(self, lines: Lines, *path: str | int) -> tuple[str, Locate]:
        """The text at that path, which is one string or a list of them."""
        if isinstance(lines, str) or not lines:
            return _clean(text_of(lines)), self.places.inside(
                *path
            ) if lines else lambda _: self.places.of(*path)
        starts = list(accumulate(map(len, lines[:-1]), initial=0))

        def locate(offset: int) -> Place:
            line = bisect_right(starts, offset) - 1
            return self.places.inside(*path, line)(offset - starts[line])

        return _clean("".join(lines)), locate


def _clean(text: str) -> str:
    """It keeps its length, so that offsets still fit it."""
    return text.replace("\0", "\ufffd")

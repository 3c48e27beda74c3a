"""One version of an editor's text, checked. The project's Python is never run."""

import os
import re
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from msgspec.structs import replace
from pygls.workspace import PositionCodec

from lessonpress.base.diagnostics import DiagnosticError, Place
from lessonpress.base.source_edits import BOM, LINE_END
from lessonpress.model.config_file import find_config
from lessonpress.publish.check_paths import settings_for_paths
from lessonpress.publish.check_text import CheckedText, LessonText, check_text, text_of_file
from lessonpress.publish.report import Report
from lessonpress.publish.suggest import Suggester, refusal

_WORD = re.compile(r"\w+|.?")


class Lines:
    """Converts places, which count code points from 1, into the editor's positions."""

    def __init__(self, text: str, codec: PositionCodec) -> None:
        # `str.splitlines` would also split at a form feed, which the protocol does not.
        self._lines, self._codec = LINE_END.split(text), codec

    def position(self, line: int, column: int) -> types.Position:
        text = self._line(line)
        length = column - 1 + text.startswith(BOM)
        return types.Position(line - 1, self._codec.client_num_units(text[:length]))

    def range(self, place: Place, *, is_point: bool = False) -> types.Range:
        """A place with no end covers the word that it starts at, unless `is_point`."""
        word = None if is_point else _WORD.match(self._line(place.line), place.column - 1)
        end = place.end_column or (word.end() + 1 if word else place.column)
        start = self.position(place.line, place.column)
        return types.Range(start, self.position(place.end_line or place.line, end))

    def _line(self, number: int) -> str:
        return self._lines[number - 1] if number <= len(self._lines) else ""


class Buffer:
    def __init__(self, path: Path, source: str, checks: str | None, codec: PositionCodec) -> None:
        """`checks` is the text of its check file, if the editor has that open."""
        self.path, self.source, self.lines = path, source, Lines(source, codec)
        self.root = path.parent
        """Where the paths of its diagnostics start."""
        self.text: LessonText | None = None
        try:
            settings = settings_for_paths(find_config(path.parent))
            self.root, settings = settings.root, replace(settings, may_run_python=False)
            text = text_of_file(path, _encoded(source), settings, shown_from=self.root)
            self.text = text if checks is None else replace(text, checks=_encoded(checks))
            self.checked = check_text(self.text, checks_links=path.parent.is_dir())
        except DiagnosticError as error:
            self.checked = CheckedText(Report(error.diagnostics))

    def file_of(self, place: Place) -> Path:
        return Path(os.path.abspath(self.root / place.path))

    def holds(self, place: Place) -> bool:
        return self.text is not None and place.path == self.text.file.path

    @cached_property
    def suggester(self) -> Suggester | None:
        if not self.text or not self.checked.lesson or refusal(self.text):
            return None
        return Suggester(self.text, self.checked)


def _encoded(text: str) -> bytes:
    """Half of a surrogate pair is then reported like any other text that is not UTF-8."""
    return text.encode(errors="surrogatepass")

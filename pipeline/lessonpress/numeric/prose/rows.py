r"""What the text of a TeX layout shows about it: matrices, second columns and remarks on a row."""

import re

from lessonpress.numeric.units import find_unit

_ROW = re.compile(r"(?:\\text\{[^{}]*+\}|(?!\\\\|\\end\{|\\begin\{).){0,400}+", re.DOTALL)
_TEXT = re.compile(r"\\text[a-z]*\{([^{}]*+)\}")
_RELATION = re.compile(r"=|\\approx")
_GOES_ON = re.compile(r"(?:\s|&|\\[,; ])*+(?:[-+=/]|\\(?:approx|times|cdot|div|begin)\b)")
_REMARK = re.compile(r"(?:\s|&|\\[,; ]|\\q?quad)*+[({]?\\text[a-z]*\{\s*+(\w+) ?(\w*)")
_COLUMNS = re.compile(r"\s*\{[lcr| ]{1,30}\}")
_CELLS = re.compile(r"(?:(?!\\begin|\\end)[^=]){1,2000}+\\end")


def remark_end(text: str, start: int, end: int, *, own_column: bool) -> int | None:
    """Where the rest of a row ends, if it only comments on the row: `Divide by 2.`, `(1)`."""
    row = _ROW.match(text, start, end)
    assert row
    if words := _REMARK.match(text, start, end):
        is_sentence = words[1].istitle() and len(words[1]) > 2
        is_unit = find_unit(words[1]) or (not own_column and find_unit(words[2]))
        return row.end() if (is_sentence or own_column) and not is_unit else None
    return row.end() if own_column and not _RELATION.search(_TEXT.sub("", row[0])) else None


def goes_on(text: str, start: int, end: int) -> bool:
    """Whether the formula before an & is continued after it."""
    return _GOES_ON.match(text, start, end) is not None


def matrix_start(text: str, start: int, end: int) -> int | None:
    """Where the entries of a layout start, if it holds no equation."""
    columns = _COLUMNS.match(text, start, end)
    start = columns.end() if columns else start
    return start if _CELLS.match(text, start, end) else None

"""Replacements in a text, and where its offsets end up after them."""

from bisect import bisect_right
from collections.abc import Iterable

from msgspec import Struct


class Edit(Struct, frozen=True, order=True):
    start: int
    end: int
    text: str


class Edited:
    """A text with edits applied, then stripped at both ends."""

    def __init__(self, original: str, edits: Iterable[Edit]) -> None:
        parts = []
        position = length = 0
        self._ends = [0]
        self._shifts = [0]
        for edit in sorted(set(edits)):
            parts += [original[position : edit.start], edit.text]
            length += edit.start - position + len(edit.text)
            position = edit.end
            self._ends.append(position)
            self._shifts.append(length - position)
        whole = "".join(parts) + original[position:]
        self.text = whole.strip()
        self._length = len(self.text)
        self._margin = len(whole) - len(whole.lstrip())

    def offset(self, original: int) -> int:
        moved = original + self._shifts[bisect_right(self._ends, original) - 1] - self._margin
        return 0 if moved < 0 else moved if moved < self._length else self._length


_ESCAPES = str.maketrans({mark: "\\" + mark for mark in "\\`*_[]<&$|~#"} | {"\n": " "})


def as_markdown(text: str) -> str:
    return text.translate(_ESCAPES)

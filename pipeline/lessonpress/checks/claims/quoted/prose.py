"""A lesson's plain text as one string, with the way back to where each part was written."""

import re
from bisect import bisect_right
from itertools import accumulate

from lessonpress.model.claims import Span
from lessonpress.model.document import Document
from lessonpress.model.passages import Passage

BARRIER = "\0"
"""Stands for a quiz's wrong option, which no quote may match."""
_SHRINKING = re.compile(r"\s\s+|\{,\}|\\%|(?<=\d)\\,(?=\d{3})")
_NUMERIC = str.maketrans("\n\t–", "  -")
_LOOKALIKES = str.maketrans("\n\u00a0\u2009\u202f−‑‘’“”µ", "    --''\"\"μ")


def _shrunk(match: re.Match[str]) -> str:
    return {"{,}": ",", "\\%": "%", "\\,": "\u2009"}.get(match[0], " ")


def _for_numbers(text: str) -> str:
    return _SHRINKING.sub(_shrunk, text).translate(_NUMERIC)


def fold(text: str) -> str:
    """One space for any white space, and one spelling for marks that look alike."""
    return _for_numbers(text).translate(_LOOKALIKES)


def _standing(passage: Passage) -> str:
    """Struck text has been taken back, so spaces stand in for it."""
    parts, position = [], 0
    for run in passage.runs:
        if run.kind == "struck":
            parts += [passage.text[position : run.start], " " * (run.end - run.start)]
            position = run.end
    return "".join(parts) + passage.text[position:]


class Prose:
    def __init__(self, document: Document) -> None:
        texts = [(passage, _standing(passage)) for passage in document.passages]
        self.passages = [passage for passage, text in texts if text.strip()]
        self.blocks = [
            BARRIER if passage.distractor else _for_numbers(text.strip())
            for passage, text in texts
            if text.strip()
        ]
        self.starts = [0, *accumulate(len(block) + 1 for block in self.blocks)]
        self.written = "\n".join(self.blocks)
        """Numbers are read from this: a line end keeps one from running into the next block."""
        self.folded = self.written.translate(_LOOKALIKES)
        """Words are matched in this. Positions are the same in both."""
        self._shifts: dict[int, tuple[list[int], list[int]]] = {}

    def block_at(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def span(self, start: int, end: int) -> Span:
        return self._character(start)[0], self._character(end - 1)[1]

    def text(self, start: int, end: int) -> str:
        return self.written[start:end].replace("\n", " ").replace(BARRIER, "…")

    def is_math(self, position: int) -> bool:
        passage, position = self._in_passage(position)
        return passage.run_at(position).kind == "math"

    def _character(self, position: int) -> Span:
        passage, position = self._in_passage(position)
        return passage.span(position, position + 1)

    def _in_passage(self, position: int) -> tuple[Passage, int]:
        index = self.block_at(position)
        passage = self.passages[index]
        if index not in self._shifts:
            self._shifts[index] = _shifts(_standing(passage))
        positions, shifts = self._shifts[index]
        position -= self.starts[index]
        position += shifts[bisect_right(positions, position) - 1]
        return passage, min(position, len(passage.text) - 1)


def _shifts(text: str) -> tuple[list[int], list[int]]:
    """From each of these positions in a block, how many characters folding has dropped."""
    positions, shifts = [0], [len(text) - len(text.lstrip())]
    for match in _SHRINKING.finditer(text, shifts[0]):
        shifts.append(shifts[-1] + len(match[0]) - 1)
        positions.append(match.end() - shifts[-1])
    return positions, shifts

"""A text that is put together from others, and the way back to where each part was written."""

from bisect import bisect_right
from collections.abc import Callable

from lessonpress.base.diagnostics import Place

Locate = Callable[[int], Place]


class SplicedText:
    def __init__(self) -> None:
        self.length = 0
        self._parts: list[str] = []
        self._starts: list[int] = []
        self._origins: list[tuple[Locate, int]] = []

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def add(self, text: str, locate: Locate, offset: int) -> None:
        """Text that stands at `offset` in what `locate` knows."""
        if text or not self._parts:
            self._parts.append(text)
            self._starts.append(self.length)
            self._origins.append((locate, offset))
            self.length += len(text)

    def add_at(self, text: str, place: Place) -> None:
        """Text that nobody wrote, such as a fence around a listing."""
        self.add(text, lambda _: place, 0)

    def add_indented(self, text: str, locate: Locate, indent: str) -> None:
        if not indent:
            self.add(text, locate, 0)
            return
        offset = 0
        for line in text.removesuffix("\n").split("\n"):
            self.add(indent if line else indent.rstrip(), locate, offset)
            self.add(line + "\n", locate, offset)
            offset += len(line) + 1

    def locate(self, offset: int) -> Place:
        index = bisect_right(self._starts, offset) - 1
        locate, origin = self._origins[index]
        return locate(origin + offset - self._starts[index])

"""A fenced block's body as a source of its own, whose places are those in the lesson's file."""

from lessonpress.base.diagnostics import Place
from lessonpress.base.sources import Source
from lessonpress.model.claims import Span
from lessonpress.model.document import Document, Fence


class FenceSource(Source):
    """Lines and columns count from 0 here."""

    def __init__(self, document: Document, fence: Fence) -> None:
        super().__init__(document.locate(fence.start).path, fence.token.content)
        self._document, self._fence = document, fence
        self._lines = self.text.removesuffix("\n").split("\n")

    def line(self, line: int) -> str:
        return self._lines[min(line, len(self._lines) - 1)].strip()

    def span(self, line: int) -> Span:
        """In the document. Inside a list or quote each line has lost a prefix, so count back."""
        assert self._fence.token.map
        line, starts = min(line, len(self._lines) - 1), self._document.line_starts
        end = starts[min(self._fence.token.map[0] + line + 2, len(starts) - 1)] - 1
        return end - len(self._lines[line]), end

    def place(self, offset: int, pointer: str | None = None) -> Place:
        inside = super().place(offset)
        return self._document.locate(self.span(inside.line - 1)[0] + inside.column - 1)

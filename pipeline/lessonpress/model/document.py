"""A parsed lesson. Every position is an offset, in code points, into `Document.text`."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from markdown_it.token import Token
from msgspec import Struct

from lessonpress.base.diagnostics import Diagnostic, Place, Severity
from lessonpress.model.edits import Edit, as_markdown
from lessonpress.model.passages import Passage, find_passages
from lessonpress.model.structures import LooseTable, Note, Quiz, Work


class Heading(Struct):
    level: int
    title: str
    anchor: str
    offset: int
    """The start of its line."""
    token: Token


class Link(Struct):
    token: Token
    """A link_open, image, definition, html_inline or html_block."""
    url: str
    title: str
    """The link's text."""
    offset: int
    destination: tuple[int, int] | None
    """Where a relative URL is written; None if it is absolute, or stands in a definition."""


class Fence(Struct):
    token: Token
    language: str
    """The first word after the backticks, in lower case."""
    start: int
    end: int
    """Its lines, from the opening backticks to past the closing ones."""
    body_offset: int
    """The start of its second line."""


class Document:
    def __init__(
        self, text: str, tokens: list[Token], env: dict[str, Any], locate: Callable[[int], Place]
    ) -> None:
        self.text = text
        self.tokens = tokens
        self.env = env
        self.line_starts: list[int] = env["line_starts"]
        self.locate = locate
        """The place in the author's file that an offset stands for."""
        self.headings: list[Heading] = []
        self.links: list[Link] = []
        self.fences: list[Fence] = []
        self.placeholders: list[Token] = []
        self.quizzes: list[Quiz] = []
        self.restored: list[LooseTable | Note] = []
        self.cited: list[Work] = []
        self.edits: list[Edit] = []
        """What turns `text` into the record's `content`."""
        self.diagnostics: list[Diagnostic] = []
        """Faults met while parsing."""

    @cached_property
    def passages(self) -> list[Passage]:
        return find_passages(self.tokens, self.text, self.line_starts)

    def slip(self, code: str, offset: int, message: str, hint: str) -> Diagnostic:
        """An error, but a warning in another publisher's record, which no one here can mend."""
        severity: Severity = "error" if self.env["authored"] else "warning"
        return self.diagnostic(code, offset, message, hint, severity)

    def offset_of(self, block: Token) -> int:
        """The start of a block's first line."""
        assert block.map
        return self.line_starts[block.map[0]]

    def fill(self, placeholder: Token, value: str) -> None:
        """Print `value`, as plain text, in place of a `{{ … }}`."""
        assert placeholder.map
        placeholder.content = value
        self.edits.append(Edit(placeholder.map[0], placeholder.map[1], as_markdown(value)))
        self.__dict__.pop("passages", None)

    def diagnostic(
        self,
        code: str,
        offset: int,
        message: str,
        hint: str,
        severity: Severity = "error",
        expected: str | None = None,
        found: str | None = None,
    ) -> Diagnostic:
        return Diagnostic(code, self.locate(offset), message, hint, severity, expected, found)

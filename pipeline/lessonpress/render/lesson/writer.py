"""The loop that writes block tokens as HTML."""

from collections.abc import Callable, Mapping

from markdown_it.token import Token

from lessonpress.base.encoding import sha256
from lessonpress.base.messages import message
from lessonpress.model.addresses import relative_url
from lessonpress.model.lesson import Lesson
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson.generic import generic_html
from lessonpress.render.lesson.inlines import InlineWriter
from lessonpress.render.templates import render

BlockRule = Callable[["Writer", int], int]
"""Writes what starts at an index into the tokens, and returns the index to go on from."""


class Writer:
    def __init__(
        self, lesson: Lesson, rules: Mapping[str, str | BlockRule], inline: InlineWriter
    ) -> None:
        """`rules` holds the HTML, or the rule that writes it, by the type of token."""
        self.lesson, self._rules, self.inline = lesson, rules, inline
        self.document, self.tokens = lesson.document, lesson.document.tokens
        self.special: dict[int, BlockRule] = {}
        """Rules for particular blocks, by index. Each is used once, ahead of `rules`."""
        self.out: list[str] = []
        self.files: dict[str, bytes] = {}
        self.footnotes: dict[str, str] = {}
        """The HTML of each, by label."""
        self.search_headings: dict[int, tuple[str, str]] = {}
        """The tag and anchor of each entry of `inline.search` that is a heading."""
        self.permalink_title = escaped(message("text.permalink"))
        self.fences = {id(fence.token): fence for fence in self.document.fences}
        self.headings = {id(h.token): (n, h) for n, h in enumerate(self.document.headings, 1)}

    def write(self, span: range) -> None:
        tokens, special, rules = self.tokens, self.special, self._rules
        append, inline = self.out.append, self.inline.html
        index, stop = span.start, span.stop
        while index < stop:
            token = tokens[index]
            kind = token.type
            if index in special:
                index = special.pop(index)(self, index)
            elif kind == "inline":
                append(inline(token.children))
                index += 1
            elif isinstance(rule := rules.get(kind, _generic), str):
                append("\n" * (token.nesting < 0) if token.hidden else rule)
                index += 1
            else:
                index = rule(self, index)

    def write_macro(self, name: str, *arguments: object) -> None:
        """Write a block from a macro in site/templates/."""
        self.out.append(render(name, *arguments) + "\n")

    def html(self, span: range) -> str:
        """Return the blocks' HTML instead of writing it."""
        start = len(self.out)
        self.write(span)
        html = "".join(self.out[start:])
        del self.out[start:]
        return html

    def extent(self, block: Token) -> tuple[int, int]:
        first, last = block.map or (0, 0)
        return self.document.line_starts[first], self.document.line_starts[last]

    def publish(self, data: bytes, suffix: str) -> str:
        """Add a file to the site, and return its URL."""
        path = f"assets/lessons/{self.lesson.slug}-{sha256(data)[:16]}{suffix}"
        self.files[path] = data
        return relative_url(self.lesson.page, path)


def _generic(writer: Writer, index: int) -> int:
    token = writer.tokens[index]
    writer.out.append(generic_html(token, writer.inline.urls))
    if not token.nesting:
        writer.inline.search.append(escaped(token.content))
    return index + 1

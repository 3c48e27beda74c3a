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

Written = tuple[str, int]
"""HTML, and the index of the token to go on from."""
BlockRule = Callable[["Writer", int], Written]
"""Writes the block that starts at an index into the tokens."""


class Writer:
    def __init__(
        self, lesson: Lesson, rules: Mapping[str, str | BlockRule], inline: InlineWriter
    ) -> None:
        """`rules` holds the HTML, or the rule that writes it, by the type of token."""
        self.lesson, self._rules, self.inline = lesson, rules, inline
        self.document, self.tokens = lesson.document, lesson.document.tokens
        self.rules_at: dict[int, BlockRule] = {}
        """Rules for particular blocks, by index. Each is used once, ahead of `rules`."""
        self.files: dict[str, bytes] = {}
        self.footnotes: dict[str, str] = {}
        """The HTML of each, by label."""
        self.search_headings: dict[int, tuple[str, str]] = {}
        """The tag and anchor of each entry of `inline.search` that is a heading."""
        self.permalink_title = escaped(message("text.permalink"))
        self.fences = {id(fence.token): fence for fence in self.document.fences}
        self.headings = {id(h.token): (n, h) for n, h in enumerate(self.document.headings, 1)}

    def html(self, span: range) -> str:
        tokens, rules_at, rules, inline = self.tokens, self.rules_at, self._rules, self.inline.html
        index, stop, out = span.start, span.stop, []
        while index < stop:
            token = tokens[index]
            if index in rules_at:
                html, index = rules_at.pop(index)(self, index)
            elif token.type == "inline":
                html, index = inline(token.children), index + 1
            elif isinstance(rule := rules.get(token.type, _generic), str):
                html, index = "\n" * (token.nesting < 0) if token.hidden else rule, index + 1
            else:
                html, index = rule(self, index)
            out.append(html)
        return "".join(out)

    def extent(self, token: Token) -> tuple[int, int]:
        first, last = token.map or (0, 0)
        return self.document.line_starts[first], self.document.line_starts[last]

    def publish(self, data: bytes, suffix: str) -> str:
        """Add a file to the site, and return its URL."""
        path = f"assets/lessons/{self.lesson.slug}-{sha256(data)[:16]}{suffix}"
        self.files[path] = data
        return relative_url(self.lesson.page, path)


def block(macro: str, *arguments: object) -> str:
    """A block's HTML from a macro in site/templates/. Like any block, it ends its line."""
    return render(macro, *arguments) + "\n"


def _generic(writer: Writer, index: int) -> Written:
    token = writer.tokens[index]
    if not token.nesting:
        writer.inline.search.append(escaped(token.content))
    return generic_html(token, writer.inline.urls), index + 1

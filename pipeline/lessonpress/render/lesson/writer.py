"""The loop that writes block tokens as HTML."""

from collections.abc import Callable, Mapping

from markdown_it.token import Token

from lessonpress.base.encoding import sha256
from lessonpress.model.addresses import relative_url
from lessonpress.model.lesson import Lesson
from lessonpress.render.lesson.inlines import Prose

Rule = Callable[["Writer", int], int]
"""Writes what starts at an index into the tokens, and returns the index to go on from."""

FIXED = {
    "paragraph_open": "<p>",
    "paragraph_close": "</p>\n",
    "bullet_list_open": "<ul>",
    "bullet_list_close": "</ul>\n",
    "ordered_list_close": "</ol>\n",
    "list_item_close": "</li>",
    "hr": "<hr>\n",
    "definition": "",
}


class Writer:
    def __init__(self, lesson: Lesson, rules: Mapping[str, Rule]) -> None:
        """`rules` is by the type of token."""
        self.lesson, self._rules = lesson, rules
        self.document, self.tokens = lesson.document, lesson.document.tokens
        self.prose = Prose(lesson)
        self.special: dict[int, Rule] = {}
        """Rules for particular blocks, by index. Each is used once, ahead of `rules`."""
        self.out: list[str] = []
        self.files: dict[str, bytes] = {}
        self.footnotes: dict[str, str] = {}
        """The HTML of each, by label."""
        self.search_headings: dict[int, tuple[str, str]] = {}
        """The tag and anchor of each entry of `prose.search` that is a heading."""
        self.fences = {id(fence.token): fence for fence in self.document.fences}
        self.headings = {id(h.token): (n, h) for n, h in enumerate(self.document.headings, 1)}

    def write(self, span: range) -> None:
        tokens, special, rules = self.tokens, self.special, self._rules
        append, prose = self.out.append, self.prose.html
        index, stop = span.start, span.stop
        while index < stop:
            token = tokens[index]
            kind = token.type
            if index in special:
                index = special.pop(index)(self, index)
            elif kind == "inline":
                append(prose(token.children))
                index += 1
            elif kind in FIXED:
                append("\n" * (token.nesting < 0) if token.hidden else FIXED[kind])
                index += 1
            else:
                index = rules[kind](self, index)

    def html(self, span: range) -> str:
        """Return the blocks' HTML instead of writing it."""
        start = len(self.out)
        self.write(span)
        html = "".join(self.out[start:])
        del self.out[start:]
        return html

    def extent(self, block: Token) -> tuple[int, int]:
        assert block.map
        return self.document.line_starts[block.map[0]], self.document.line_starts[block.map[1]]

    def publish(self, data: bytes, suffix: str) -> str:
        """Add a file to the site, and return its URL."""
        path = f"assets/lessons/{self.lesson.slug}-{sha256(data)[:16]}{suffix}"
        self.files[path] = data
        return relative_url(self.lesson.page, path)

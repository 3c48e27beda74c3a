"""Numbers and anchors for equations, figures and tables, and the references to them."""

import re
from bisect import bisect_right
from collections import Counter

from markdown_it.token import Token
from msgspec import Struct

from lessonpress.base.diagnostics import Diagnostic, suggest
from lessonpress.model.anchors import RESERVED
from lessonpress.model.lesson import Lesson
from lessonpress.model.structures import clipped
from lessonpress.readers import tex
from lessonpress.readers.token_index import Survey

CAPTION = re.compile(r"(Figure|Table):\s*")
CAPTION_LABEL = re.compile(r"\{#([\w:.-]+)\}$")
ANCHOR = re.compile(r"(?!lp:)\w[\w:.-]*")
"""IDs that start with `lp:` are the page's own. No heading's anchor has a colon."""
MAX_SUGGESTIONS = 20


class Numbered(Struct):
    kind: str
    number: str
    anchor: str


class Caption(Struct):
    numbered: Numbered
    text: list[Token]
    paragraph: int
    """The index of its own first token, which follows the block that it describes."""


class Numbering:
    def __init__(self, lesson: Lesson, survey: Survey, anchors: set[str]) -> None:
        """Adds to `anchors`."""
        self._document, self._anchors = lesson.document, anchors
        self._counts: Counter[str] = Counter()
        self.by_label: dict[str, Numbered] = {}
        self.equations: dict[int, Numbered] = {}
        """By the `id` of the token."""
        self.captions: dict[int, Caption] = {}
        """By the index of the block that they describe."""
        self.diagnostics: list[Diagnostic] = []
        for formula in survey.formulas:
            if formula.type == "math_block" or formula.markup == "$$":
                self._number_equation(formula)
        for index in survey.captions:
            self._number_caption(index, survey.tables)
        for token in survey.crossrefs:
            assert token.map
            self._check_reference(token.info, token.map[0])
        for formula in survey.formulas:
            if "ref" in formula.content:
                for match in tex.REFERENCE.finditer(formula.content):
                    self._check_reference(match[2], tex.start_of(formula) + match.start())

    def _number_equation(self, token: Token) -> None:
        source, offset = token.content, tex.start_of(token)
        labels, tags = tex.LABEL.findall(source), tex.TAG.findall(source)
        labels = [token.info, *labels] if token.info else labels
        if labels or tags or (tex.NUMBERED.search(source) and not tex.NO_NUMBER.search(source)):
            self.equations[id(token)] = self._add("Equation", labels, offset, ", ".join(tags))

    def _number_caption(self, index: int, tables: list[int]) -> None:
        tokens = self._document.tokens
        inline, offset = tokens[index + 1], self._document.offset_of(tokens[index + 1])
        opening, label = CAPTION.match(inline.content), CAPTION_LABEL.search(inline.content)
        assert opening
        start = None
        if opening[1] == "Figure":
            start = self._picture_before(index)
        elif index and tokens[index - 1].type == "table_close":
            start = tables[bisect_right(tables, index) - 1]
        if start is not None and tokens[index].type == "paragraph_open":
            numbered = self._add(opening[1], [label[1]] if label else [], offset)
            text = clipped(inline.children or [], opening.end(), len(label[0]) if label else 0)
            self.captions[start] = Caption(numbered, text, index)
        elif label:
            message = f"No {opening[1].lower()} stands right above this caption."
            self._report("caption-alone", offset, message, "Move it below what it describes.")

    def _picture_before(self, index: int) -> int | None:
        tokens = self._document.tokens
        while index and tokens[index - 1].info.split()[:1] == ["check"]:
            index -= 1
        previous = tokens[max(index - 1, 0)]
        if previous.type == "fence" or (
            previous.type == "html_block" and "<img" in previous.content
        ):
            return index - 1
        if previous.type == "paragraph_close":
            children = tokens[index - 2].children or []
            if any(child.type == "image" or child.content.startswith("<img") for child in children):
                return None if tokens[index - 2].content.startswith("Figure:") else index - 3
        return None

    def _add(self, kind: str, labels: list[str], offset: int, tag: str = "") -> Numbered:
        self._counts[kind] += not tag
        own_anchor = f"lp:{kind.lower()}-{len(self.equations) + len(self.captions) + 1}"
        anchor = labels[0] if labels and is_free(labels[0], self._anchors) else own_anchor
        numbered = Numbered(kind, tag or str(self._counts[kind]), anchor)
        for label in labels:
            if label in self.by_label or label in self._anchors:
                message = f"The label {label} is already in use on this page."
                self._report("label-duplicate", offset, message, "Rename one of the two.")
            self.by_label.setdefault(label, numbered)
        self._anchors.add(anchor)
        return numbered

    def _check_reference(self, label: str, offset: int) -> None:
        if label not in self.by_label:
            known = self.by_label if len(self.diagnostics) < MAX_SUGGESTIONS else {}
            hint = suggest(label, known, f"Put {{#{label}}} after an equation or in a caption.")
            self._report("label-unknown", offset, f"Nothing has the label {label}.", hint)

    def _report(self, code: str, offset: int, message: str, hint: str) -> None:
        self.diagnostics.append(self._document.slip(code, offset, message, hint))


def is_free(anchor: str, taken: set[str]) -> bool:
    """Whether an author may use it as an ID."""
    return bool(ANCHOR.fullmatch(anchor)) and anchor not in taken and not RESERVED.fullmatch(anchor)

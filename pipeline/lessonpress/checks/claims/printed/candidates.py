"""Cheap tests for whether a text can hold an equation at all. Most of a lesson cannot."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from markdown_it.token import Token

from lessonpress.model.document import Document
from lessonpress.model.passages import Passage, find_passages

_SIGNS = "=≈≃≅≒≡~∼＝"
_COMMANDS = ("approx", "sim", "cong", "doteq", "equiv")
_HEDGES = ("about", "approx", "roughly", "around", "nearly", "almost")

# Patterns that start with one literal, or one set, are searched for many times faster.
_DIGIT = re.compile(r"[0-9¼-¾⅐-⅞]")
_SIGN = re.compile(rf"[{_SIGNS}\\](?:(?<!\\)|{'|'.join(_COMMANDS)})")
_HEDGED = re.compile(rf"is[\W_]{{1,8}}(?:{'|'.join(_HEDGES)})")
_MAY_SHOW_DIGIT = re.compile(r"[0-9¼-¾⅐-⅞&{]")
"""An entity or an inline value may be a digit."""
_RELATION = re.compile(f"{_SIGN.pattern}|equal|{_HEDGED.pattern}")
_LIMITS = re.compile(r"\\(?:sum|prod)_\{[^{}]*\}")
_SYMBOLIC = re.compile(
    r"(?:[\s&({\[|+-]|\\(?:[dt]?frac|sqrt|exp|log|left|hat|bar|vec|tilde|mathbf|mathcal)\b)*+"
    r"(?:[a-df-zA-Z](?![a-zA-Z0-9₁]|\(\d|_[({]?16)"
    r"|\\(?:sum|prod|int|partial|nabla|alpha|beta|gamma|delta|eta|theta|lambda|mu|sigma|phi)(?![a-z]))"
)


def candidate_passages(document: Document) -> list[Passage]:
    """Every claim prints a digit. Whether it has a relation is told from its plain text."""
    blocks = [token for token in document.tokens if token.content and _may_hold_claim(token)]
    return find_passages(blocks, document.text, document.line_starts)


def _may_hold_claim(block: Token) -> bool:
    if not _MAY_SHOW_DIGIT.search(block.content):
        return False
    is_plain = block.children and len(block.children) == 1 and block.children[0].type == "text"
    return not is_plain or _RELATION.search(block.content) is not None


def _occurrences(sign: str, text: str) -> Iterator[int]:
    at = -1
    while (at := text.find(sign, at + 1)) >= 0:
        yield at


def find_relations(passage: Passage) -> list[int]:
    """Where its relations start, in order. None are given if none can state a number."""
    text = passage.text
    signs = list(_SIGN.finditer(text))
    worded = [*_occurrences("equal", text), *(hedge.start() for hedge in _HEDGED.finditer(text))]
    if not worded:
        if not signs:
            return []
        limits = [found.span() for found in _LIMITS.finditer(text)] if "_{" in text else []
        if all(_is_limit(limits, sign) or _is_definition(passage, sign) for sign in signs):
            return []
    return sorted(worded + [sign.start() for sign in signs]) if _DIGIT.search(text) else []


def _is_limit(limits: list[tuple[int, int]], relation: re.Match[str]) -> bool:
    before = bisect_right(limits, relation.span())
    return before > 0 and relation.start() < limits[before - 1][1]


def _is_definition(passage: Passage, relation: re.Match[str]) -> bool:
    """In TeX, a variable follows and no number precedes. If all are so, none has a value."""
    text, run = passage.text, passage.run_at(relation.start())
    if run.kind != "math" or not _SYMBOLIC.match(text, relation.end(), run.end):
        return False
    before = text[max(0, relation.start() - 20) : relation.start()].rstrip(" \n&")
    return not before[-1:].isdigit()

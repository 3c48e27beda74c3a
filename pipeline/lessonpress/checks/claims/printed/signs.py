"""Cheap tests for whether a text can hold an equation at all. Most of a lesson cannot."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from lessonpress.model.document import Document
from lessonpress.model.passages import Passage, find_passages

_SIGNS = "=≈≃≅≒≡~∼＝"
_COMMANDS = ("approx", "sim", "cong", "doteq", "equiv")
_HEDGES = ("about", "approx", "roughly", "around", "nearly", "almost")

# Patterns that start with one literal, or one set, are searched for many times faster.
_DIGIT = re.compile(r"[0-9¼-¾⅐-⅞]")
_SIGN = re.compile(rf"[{_SIGNS}\\](?:(?<!\\)|{'|'.join(_COMMANDS)})")
_HEDGED = re.compile(rf"is[\W_]{{1,8}}(?:{'|'.join(_HEDGES)})")
_IN_SOURCE = (*_SIGNS, "\\", "equal", "&", "{{")
"""Markdown with none of these, and no hedge, has no relation. An entity or a value may be one."""
_LIMITS = re.compile(r"\\(?:sum|prod)_\{[^{}]*\}")
_SYMBOLIC = re.compile(
    r"(?:[\s&({\[|+-]|\\(?:[dt]?frac|sqrt|exp|log|left|hat|bar|vec|tilde|mathbf|mathcal)\b)*+"
    r"(?:[a-df-zA-Z](?![a-zA-Z0-9₁]|\(\d|_[({]?16)"
    r"|\\(?:sum|prod|int|partial|nabla|alpha|beta|gamma|delta|eta|theta|lambda|mu|sigma|phi)(?![a-z]))"
)


def candidate_passages(document: Document) -> list[Passage]:
    """Their roles are not kept: an equation is the same in a heading as in a cell."""
    if "<!--" in document.text:
        # A wrong-on-purpose mark may refer to the block before it, so none can be left out.
        return document.passages
    # One search through all the blocks costs far less than one search in each.
    blocks = [token for token in document.tokens if token.content]
    contents = [token.content for token in blocks]
    text = "".join(contents)
    found = [at for sign in _IN_SOURCE if sign[0] in text for at in _occurrences(sign, text)]
    found += [hedge.start() for hedge in _HEDGED.finditer(text)]
    if not found:
        return []
    ends = list(accumulate(map(len, contents)))
    tokens = [blocks[index] for index in sorted({bisect_right(ends, at) for at in found})]
    return find_passages(tokens, document.text, document.line_starts)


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

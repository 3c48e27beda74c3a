"""Cheap tests for whether a text can hold an equation at all. Most of a lesson cannot."""

import re
from collections.abc import Callable, Iterator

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
_MAY_SHOW_DIGIT = re.compile(r"[0-9¼-¾⅐-⅞&{$]")
"""An entity or an inline value may be a digit."""
_RELATION = re.compile(f"{_SIGN.pattern}|equal|{_HEDGED.pattern}")
_SCRIPT = r"(?:_(?:\w|\{[^{}]{0,30}+\}))?"
_NAMED = re.compile(
    rf"\s*+(?:\\(?:hat|bar|vec|math[a-z]+|text)\{{\\?\w+\}}|\\[A-Za-z]+|(?P<letter>[A-Za-z])){_SCRIPT}"
    r"(?P<parameters>\([a-z, ]{1,9}\))?\s*+="
)
"""A lone symbol, or `f(x)`, at the start of a formula."""
_SYMBOLIC = re.compile(
    r"(?:[\s&({\[|+-]|\\(?:[dt]?frac|sqrt|exp|log|left|hat|bar|vec|tilde|mathbf|mathcal)\b)*+"
    r"(?:[a-df-zA-Z](?![a-zA-Z0-9₁]|\(\d|_[({]?16)"
    r"|\\(?:sum|prod|int|partial|nabla|alpha|beta|gamma|delta|eta|theta|lambda|mu|sigma|phi)(?![a-z]))"
)
_SCRIPTED_SIGN = re.compile(r"[_^]\{[^{}=]{0,20}+=")
_APPLIED = re.compile(
    r"(?<![A-Za-z\\])([A-Za-z])(?:\((?![a-z, ]{1,9}\) ?=)|['′])|\{(?:d|\\partial ) ?(\w)\}"
)


def candidate_passages(document: Document) -> list[Passage]:
    """Every claim prints a digit or TeX. Whether it has a relation is told from its plain text."""
    blocks = [token for token in document.tokens if token.content and _may_hold_claim(token)]
    return find_passages(blocks, document.text, document.line_starts)


def _may_hold_claim(block: Token) -> bool:
    if block.children and not _MAY_SHOW_DIGIT.search(block.content):
        return False
    is_plain = block.children and len(block.children) == 1 and block.children[0].type == "text"
    return not is_plain or _RELATION.search(block.content) is not None


def _occurrences(sign: str, text: str) -> Iterator[int]:
    at = -1
    while (at := text.find(sign, at + 1)) >= 0:
        yield at


def applied_letters(document: Document) -> set[str]:
    """The functions that it applies or differentiates."""
    return {applied or derived for applied, derived in _APPLIED.findall(document.text)}


def find_relations(passage: Passage, applied: Callable[[], set[str]] = set) -> list[int]:
    """Where its relations start, in order. None are given if none can claim anything."""
    text = passage.text
    signs = [sign.start() for sign in _SIGN.finditer(text)]
    worded = [*_occurrences("equal", text), *(hedge.start() for hedge in _HEDGED.finditer(text))]
    if "_{" in text:
        limits = {found.end() - 1 for found in _SCRIPTED_SIGN.finditer(text)}
        signs = [sign for sign in signs if sign not in limits]
    if not worded and all(_is_definition(passage, sign, applied) for sign in signs):
        return []
    is_formula = _DIGIT.search(text) or any(run.kind == "math" for run in passage.runs)
    return sorted(worded + signs) if is_formula else []


def _is_definition(passage: Passage, sign: int, applied: Callable[[], set[str]]) -> bool:
    """In TeX it names a formula of letters, and the lesson never applies that name."""
    text, run = passage.text, passage.run_at(sign)
    named = run.kind == "math" and _NAMED.fullmatch(text, run.start, sign + 1)
    if not named or not _SYMBOLIC.match(text, sign + 1, run.end):
        return False
    return not named["letter"] or named["letter"] not in applied()

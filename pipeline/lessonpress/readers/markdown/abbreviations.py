"""Abbreviations: `*[HBM]: High-bandwidth memory` explains the word wherever it stands."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markdown_it.utils import EnvType

from lessonpress.model.document import Document
from lessonpress.model.structures import text_slice
from lessonpress.readers.markdown.construct import INTERRUPTS, Construct

DEFINITION = r"\*\[([^\]\n]{1,80})\] ?:[ \t]*(.*)"


def abbreviations_in(text: str) -> dict[str, str]:
    return {word: meaning.strip() for word, meaning in re.findall(f"(?m)^ *{DEFINITION}", text)}


def abbreviation(state: StateBlock, line: int, limit: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    match = re.compile(DEFINITION).match(state.src, start, state.eMarks[line])
    if not match or state.is_code_block(line):
        return False
    if not silent:
        state.env.setdefault("abbreviations", {})[match[1]] = match[2].strip()
        state.line = line + 1
    return True


def mark_abbreviations(document: Document, env: EnvType) -> None:
    if not env["abbreviations"]:
        return
    words = {word for word, meaning in env["abbreviations"].items() if meaning and word.strip()}
    used = sorted((word for word in words if word in document.text), key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, used))})(?!\w)")
    for inline in document.tokens if used else ():
        if inline.children and "://" not in re.sub(r"\]\(\w+://", "", inline.content):
            parts = (_split(child, pattern, env["abbreviations"]) for child in inline.children)
            inline.children = [token for part in parts for token in part]


def _split(token: Token, pattern: re.Pattern[str], meanings: dict[str, str]) -> Iterator[Token]:
    position = 0
    for match in pattern.finditer(token.content) if token.type == "text" else ():
        word = text_slice(token, *match.span())
        assert word.map
        yield text_slice(token, position, match.start())
        title: dict[str, str | int | float] = {"title": meanings[match[0]]}
        yield Token("abbr_open", "abbr", 1, attrs=title, map=[word.map[0]] * 2)
        yield word
        yield Token("abbr_close", "abbr", -1, map=[word.map[1]] * 2)
        position = match.end()
    yield text_slice(token, position) if position else token


def _add_rules(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "abbreviation", abbreviation, {"alt": INTERRUPTS})


DEFINITIONS = Construct(_add_rules, sign=r"\*\[[^\]\n]{1,80}\] ?:")
USES = Construct(rewrite=mark_abbreviations)

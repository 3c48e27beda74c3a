"""Read a lesson's passages into sentences and mentions, with the engine's own number reader."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from msgspec.structs import replace

from lessonpress.checks.claims.non_quantities import Spans, non_quantities
from lessonpress.checks.claims.suggestions.mentions import Mention, Sentence
from lessonpress.checks.claims.suggestions.wording import EMPTY_WORDS, stem, stems, words_of
from lessonpress.model.document import Document
from lessonpress.model.passages import Passage
from lessonpress.numeric.numbers import COUNT_WORDS, SCALE_WORDS, VULGAR, Scalar, magnitude
from lessonpress.numeric.prose.cursor import FIGURES
from lessonpress.numeric.prose.literals import LiteralReader
from lessonpress.numeric.prose.punctuation import punctuate
from lessonpress.numeric.prose.tex import tokenize
from lessonpress.numeric.prose.tokens import Token
from lessonpress.numeric.prose.values import ValueReader
from lessonpress.numeric.prose.words import HEDGES, wordset
from lessonpress.numeric.readings import LITERAL
from lessonpress.numeric.stated import quantity_of
from lessonpress.numeric.tree import Literal, Quantity, Stated
from lessonpress.numeric.units import find_unit

LARGEST = 1e40
"""Products of a few numbers within this range stay within that of floats."""
LONGEST_SENTENCE = 1000
"""In characters. Each number is held against its whole sentence, so a longer one is cut up."""
_NUMBER_WORDS = frozenset([*COUNT_WORDS, "half", "twice"])
_AFTER_A = frozenset([*SCALE_WORDS, "third", "quarter", "fifth", "tenth"])
_MAY_STATE = _NUMBER_WORDS | _AFTER_A
_NEW_PHRASE = wordset("for on at to from with by over after before during than into within")
_DIGIT = re.compile(rf"[0-9{VULGAR}]")
_SENTENCE_END = re.compile(r"(?<!\b[A-Za-z]\.[a-z])(?<!\bM[rs])(?<!Mrs)[.!?]\s+|\n(?=[A-Z])")
_TIMES = re.compile(r" times\b|[x×](?!\w)|-?fold")
_CLOSING_MARKUP = re.compile(r"(?:[*_]{1,3}(?![\w(]))?")
_CLOSING_DELIMITER = re.compile(r" ?(?:`+|\$+|\\\))")

Found = tuple[int, int, int, Literal | None, Quantity]
"""Where the number starts and ends, where its label ends, and what it is."""


def is_in_range(value: Scalar) -> bool:
    return 1 / LARGEST < magnitude(value) < LARGEST


def read_sentences(document: Document, decimal_comma: bool) -> Iterator[Sentence]:
    index = section = 0
    asked: int | None = None
    for place, passage in enumerate(document.passages):
        text = passage.text
        if passage.role == "heading":
            section, asked = section + 1, asked if asked == index - 1 else None
        if passage.distractor or passage.role == "heading":
            continue
        ends = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)]
        cuts = [cut for pair in pairwise(ends) for cut in range(*pair, LONGEST_SENTENCE)]
        has_numbers = _DIGIT.search(text) or not _MAY_STATE.isdisjoint(words_of(text))
        found = list(_numbers(passage, decimal_comma)) if has_numbers else []
        starts, last_question = [number[0] for number in found], text.rfind("?")
        for start, end in pairwise([*cuts, len(text)]):
            own = found[bisect_left(starts, start) : bisect_left(starts, end)]
            if found:
                words = words_of(text[start:end])
                since = None if asked is None else index - asked
                sentence = Sentence(index, place, section, " ".join(words), frozenset(words))
                sentence.stems, sentence.since_question = stems(words), since
                sentence.leads_to_question = start < last_question
                sentence.mentions = list(_mentions(document, passage, sentence, own, start, end))
                yield sentence
            asked = index if "?" in text[start:end] else asked
            index += 1


def _mentions(
    document: Document, passage: Passage, sentence: Sentence, own: list[Found], low: int, high: int
) -> Iterator[Mention]:
    text = passage.text
    ends, starts = [low, *(n[1] for n in own)], [*(n[0] for n in own[1:]), high]
    for (start, end, label_end, literal, quantity), left, right in zip(
        own, ends, starts, strict=False
    ):
        before, following = words_of(text[left:start]), text[end:right]
        after = words_of(re.split("[,;:(]", following, maxsplit=1)[0])
        nouns = [word for word in after[:2] if word not in EMPTY_WORDS]
        is_counted = literal and literal.nouns and nouns and after[0] not in ("of", "in", "for")
        plurals = [word for word in nouns if word.endswith("s")]
        if literal:
            literal.hedged = not HEDGES.isdisjoint(before[-1:]) or (
                text[max(0, start - 3) : start].rstrip(" $€£").endswith(("~", "≈"))
            )
        yield Mention(
            text[start:end],
            quantity,
            sentence,
            literal,
            passage.span(start, end),
            passage,
            _comment_offset(document, passage, label_end),
            is_multiplier=bool(_TIMES.match(following)),
            before=before,
            after=after,
            near=stems(before[-5:] + words_of(following)[:5]),
            noun=stem((plurals or nouns)[0]) if is_counted else "",
        )


def _comment_offset(document: Document, passage: Passage, end: int) -> int | None:
    """After the number's label, and outside the maths, code or emphasis that ends with it."""
    run, offset = passage.run_at(end - 1), passage.span(end - 1, end)[1]
    if run.kind in ("math", "code"):
        closer = _CLOSING_DELIMITER.match(document.text, run.end_offset)
        if passage.text[end : run.end].strip("} ") or not closer or passage.role == "math":
            return None
        offset = closer.end()
    elif run.kind != "text" or passage.text[end : end + 1].isalnum():
        return None
    markup = _CLOSING_MARKUP.match(document.text, offset)
    return markup.end() if markup else offset


def _numbers(passage: Passage, decimal_comma: bool) -> Iterator[Found]:
    text = passage.text
    regions: list[tuple[int, int, str]] = []
    for run in passage.runs:
        mode = run.kind if run.kind in ("math", "code") else "text"
        if regions and regions[-1][1:] == (run.start, "text") and mode == "text":
            regions[-1] = (regions[-1][0], run.end, mode)
        elif run.kind != "struck":
            regions.append((run.start, run.end, mode))
    tokens = tokenize(text, regions, decimal_comma=decimal_comma)
    tokens = punctuate(tokens, decimal_comma=decimal_comma)
    reader, values = LiteralReader(tokens, {}), ValueReader(text, decimal_comma)
    names, done = Spans(non_quantities(text)), 0
    for index, token in enumerate(tokens):
        if token.start < done:
            continue
        if token.kind == "open":
            if (array := values.longest(token.start)) and len(array.literals) > 1:
                done = array.end
                if all(magnitude(entry.number.value) < LARGEST for entry in array.literals):
                    quantity = quantity_of(list(array.literals), array.shape)
                    yield array.start, array.end, array.end, None, quantity
        elif _starts_number(tokens, index):
            with _label_cut_short(tokens, index):
                literal = _literal(reader, values, index)
            if literal is None:
                continue
            done = literal.end
            value = LITERAL.number(literal).value
            if is_in_range(value) and not names.overlap(token.start, token.end):
                quantity = Quantity(value, literal.units, None, Stated([(literal, 1)]))
                yield literal.start, literal.end, _label_end(reader, literal), literal, quantity


def _starts_number(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    if token.kind != "word":
        return token.kind in FIGURES or token.text == "frac"
    word = token.text.lower().partition("-")[0]
    return word in _NUMBER_WORDS or (word == "a" and tokens[index + 1].text in _AFTER_A)


@contextmanager
def _label_cut_short(tokens: list[Token], index: int) -> Iterator[None]:
    """In an equation a label runs to the next operator. In prose it ends with its phrase."""
    ahead = range(index + 1, min(index + 16, len(tokens)))
    at = next((at for at in ahead if tokens[at].text in _NEW_PHRASE), len(tokens) - 1)
    kept = tokens[at]
    tokens[at] = replace(kept, kind="stop")
    yield
    tokens[at] = kept


def _literal(reader: LiteralReader, values: ValueReader, index: int) -> Literal | None:
    """The number that starts at this token, with its sign, currency, unit and nouns."""
    tokens = reader.tokens
    token, before = tokens[index], tokens[index - 1]
    reader.index, reader.last = index, True
    if token.kind in FIGURES and not reader.fraction_at(index):
        literal = reader.literal(before if before.kind == "currency" else None)
    elif printed := values.longest(token.start):
        literal = replace(printed.literals[0], form="words" if token.kind == "word" else "fraction")
        literal.units = (before.kind == "currency" and find_unit(before.text)) or {}
        while tokens[reader.index].end <= printed.end and tokens[reader.index].kind != "end":
            reader.take()
        reader.suffix(literal)
    else:
        return None
    side = reader.side
    if 0 < side.noun_end <= side.unit_start and any(n > 0 for n in literal.units.values()):
        # In `3 trips of miles` the unit is not the number's. Formula comments read it so too.
        literal.units = (before.kind == "currency" and find_unit(before.text)) or {}
        side.end = side.noun_end
    is_signed = before.text == "-" and not token.gap
    if is_signed and (before.gap or tokens[index - 2].kind in ("open", "relation", "end")):
        literal.number, literal.start = literal.number.scaled(-1), before.start
    return literal


def _label_end(reader: LiteralReader, literal: Literal) -> int:
    """Past the unit, or else past a noun that stands next to the number."""
    end = max(reader.side.end, literal.end)
    following = reader.tokens[bisect_left(reader.tokens, end, key=lambda token: token.start)]
    is_noun = literal.nouns[:1] == (following.text,) and following.text not in EMPTY_WORDS
    if is_noun and not literal.units and re.fullmatch("[a-z]+s", following.text):
        return following.end
    return end

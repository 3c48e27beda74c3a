"""Finding a quote in the prose. A match never starts or ends inside a word or a number."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from unicodedata import normalize

from msgspec import Struct

from lessonpress.base.budget import PYTHON_STEP, spend
from lessonpress.checks.claims.quoted.prose import BARRIER, Prose, fold
from lessonpress.numeric.prose.values import MAX_LENGTH, PrintedValue, ValueReader
from lessonpress.numeric.prose.words import PLACE_NOUNS, POWER_WORDS, SCALES

_NAME = r"[^\W\d]\w*"
_DOTS = r"\.\.\.|…"
_BRACES = re.compile(
    rf"(?<!\{{)\{{(?P<kept>\{{(?:{_NAME}|{_DOTS})\}})\}}|\{{ ?(?P<slot>{_NAME}) ?\}}"
    rf"| ?\{{ ?(?:{_DOTS}) ?\}} ?"
)
_LETTER = "A-Za-zÀ-ÖØ-öø-ӿ"
"""Of scripts that put spaces between words."""
_INSIDE_NUMBER = r"(?<=\d)(?:[\d⁰¹²³⁴-⁹]|[.,]\d)|(?<=\d[.,])\d"
_CUT_AT_END = re.compile(rf"(?<=[{_LETTER}])[{_LETTER}\d²³]|{_INSIDE_NUMBER}")
# Some publishers drop the space between two blocks, so a capital may start a quote anywhere.
_CUT_AT_START = re.compile(rf"(?<=[{_LETTER}])(?![A-Z])[{_LETTER}]|{_INSIDE_NUMBER}")
_SPACED_DIGITS = r"(?<=\d)['’]\d|(?:(?<=\b\d)|(?<=\b\d\d)|(?<=\b\d\d\d)) \d{3}\b"
_OPERATOR = r"(?:[+×÷*·]|\\(?:times|cdot|div)|(?<= )[-−/x](?= )|\b(?:plus|minus|times|divided by))"
_CHANGING_WORDS = sorted({*PLACE_NOUNS, *POWER_WORDS} - {"am", "root", "ones", "ten"})
_ALTERS_AFTER = re.compile(
    rf"[{_LETTER}^_⁻⁺ᵀ]|/\w|:\d| ?[%‰]|{_SPACED_DIGITS}"
    rf"|[ -](?:per ?cent|and a half|(?:{'|'.join(SCALES)})s?|{'|'.join(_CHANGING_WORDS)})\b"
    rf"| ?{_OPERATOR} ?[(\d]",
    re.IGNORECASE,
)
"""What gives a number another value, so that a quote which stops there has not read all of it."""
_ALTERS_BEFORE = re.compile(
    rf"(?:[\d)] ?{_OPERATOR} ?|[\^_][{{(]?|[√±‒]|\\sqrt\{{|"
    r"\d[/:'’]|(?<!\w)[-−][$€£]?|− |\bnegative |\bminus )\Z"
)
MAX_GAP = 200
_LONGEST_NUMBER_WORD = len("seventy-seven")
SEARCHES_BEFORE_INDEX = 30
MATCH_WORK = 100 * PYTHON_STEP
"""What a match, and each number in it, will cost to place and to judge."""


class Quote(Struct, frozen=True):
    text: str
    holes: list[str | None]
    """The name of each slot, or None for a gap."""
    words: list[str]
    """What stands before, between and after the holes."""

    @property
    def slots(self) -> list[str]:
        return [name for name in self.holes if name]

    def is_anchored(self) -> bool:
        """Words tell where each hole ends, unless a gap follows a slot."""
        holes, words = self.holes, self.words
        for index, hole in enumerate(holes):
            before, after = words[index], words[index + 1]
            if hole is None and not (after and (before or index)):
                return False
            following = holes[index + 1 : index + 2]
            if not after and following and (following[0] or not before):
                return False
        return bool("".join(words).strip())


class Match(Struct, frozen=True):
    start: int
    end: int
    values: list[PrintedValue]
    gaps: list[tuple[int, int]]


def parse_quote(text: str) -> Quote:
    """`{name}` is a slot and `{...}` a gap. Doubled, they are text, as are other braces."""
    text = " ".join(text.split())
    holes: list[str | None] = []
    words, position = [""], 0
    for braces in _BRACES.finditer(text):
        words[-1] += text[position : braces.start()] + (braces["kept"] or "")
        if not braces["kept"]:
            holes.append(braces["slot"] and normalize("NFKC", braces["slot"]))
            words.append("")
        position = braces.end()
    words[-1] += text[position:]
    return Quote(text, holes, [fold(part) for part in words])


class Finder:
    def __init__(self, prose: Prose, decimal_comma: bool) -> None:
        self.prose, self.text = prose, prose.folded
        self.reader = ValueReader(prose.written, decimal_comma)
        self._values: dict[int, list[PrintedValue]] = {}
        self._searches = 0

    def matches(self, quote: Quote) -> list[Match]:
        found: list[Match] = []
        for start in self._starts(quote):
            if (found and start < found[-1].end) or _CUT_AT_START.match(self.text, start):
                continue
            if not quote.words[0] and self._is_altered(start):
                continue
            if match := self._match(quote, 0, start + len(quote.words[0]), start, set()):
                spend(MATCH_WORK * (1 + sum(len(r.literals) for r in match.values)))
                found.append(Match(start, match.end, match.values, match.gaps))
        return found

    def _starts(self, quote: Quote) -> Iterator[int]:
        """Look only near the rarest words, so that many checks on a long lesson stay quick."""
        first = quote.words[0] or quote.words[1]
        part, anchors = self._anchors(quote)
        reach = len(quote.text) + MAX_LENGTH * part
        searched = 0
        for anchor in anchors:
            for position in self._occurrences(first, max(searched, anchor - reach), anchor):
                if quote.words[0]:
                    yield position
                elif position:
                    yield from self._value_before(position)
            searched = anchor + 1

    def _anchors(self, quote: Quote) -> tuple[int, Iterable[int]]:
        """Which of the quote's stretches of words is rarest, and where it may stand."""
        self._searches += 1
        if self._searches > SEARCHES_BEFORE_INDEX:
            choices = [
                (self._index.get(word[0], []), part, word.start())
                for part, words in enumerate(quote.words)
                for word in re.finditer(r"(?<=\W)\w++(?=\W)", words)
            ]
            if choices:
                positions, part, lead = min(choices, key=lambda choice: len(choice[0]))
                spend(PYTHON_STEP * len(positions))
                return part, (position - lead for position in positions if position >= lead)
        spend(len(self.text) * len(quote.words))
        rarest = min(filter(None, quote.words), key=self.text.count)
        return quote.words.index(rarest), self._occurrences(rarest, 0, len(self.text))

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for word in re.finditer(r"\w+", self.text):
            index.setdefault(word[0], []).append(word.start())
        return index

    def _occurrences(self, words: str, first: int, last: int) -> Iterator[int]:
        while (first := self.text.find(words, first, last + len(words))) >= 0:
            spend(PYTHON_STEP)
            yield first
            first += 1

    def _value_before(self, position: int) -> Iterator[int]:
        prose = self.prose
        block = prose.block_at(position - 1)
        if block not in self._values:
            between = self.reader.all_between(prose.starts[block], prose.starts[block + 1] - 1)
            self._values[block] = list(between)
        values = self._values[block]
        index = bisect_right(values, position - 1, key=lambda value: value.start) - 1
        if index >= 0 and values[index].end >= position:
            yield values[index].start
        elif word := re.search(r"\b[A-Za-z]+$", self.text[max(0, position - 20) : position]):
            yield position - len(word[0])

    def _match(
        self, quote: Quote, hole: int, start: int, least_end: int, failed: set[tuple[int, int]]
    ) -> Match | None:
        """The rest of the quote, from a hole on. It must reach `least_end` to cut no number."""
        is_last = hole == len(quote.holes)
        if (is_last or not quote.holes[hole]) and self._cuts(start, least_end):
            return None
        if is_last:
            return Match(start, start, [], [])
        if (hole, start) in failed:
            return None
        spend(10 * PYTHON_STEP)
        words = quote.words[hole + 1]
        if quote.holes[hole]:
            longest = self.reader.longest(start)
            least_end = max(least_end, longest.end if longest else 0)
            for value in self._candidates(start, longest, words):
                if rest := self._match(quote, hole + 1, value.end + len(words), least_end, failed):
                    return Match(start, rest.end, [value, *rest.values], rest.gaps)
        else:
            for end in self._gap_ends(start, words):
                if rest := self._match(quote, hole + 1, end + len(words), end, failed):
                    return Match(start, rest.end, rest.values, [(start, end), *rest.gaps])
        failed.add((hole, start))
        return None

    def _is_altered(self, start: int) -> bool:
        """Whether the number that starts here is only the end of one."""
        text = self.prose.written
        is_group = start and re.compile(_SPACED_DIGITS).match(text, start - 1)
        return bool(is_group or _ALTERS_BEFORE.search(text, max(0, start - 14), start))

    def _cuts(self, end: int, number_end: int) -> bool:
        """Whether to stop quoting here would cut a word or a number."""
        if end == number_end and _ALTERS_AFTER.match(self.prose.written, end):
            return True
        return end < number_end or bool(_CUT_AT_END.match(self.text, end))

    def _gap_ends(self, start: int, words: str) -> Iterator[int]:
        """Shortest first."""
        barrier = self.text.find(BARRIER, start, start + MAX_GAP)
        for end in self._occurrences(words, start, start + MAX_GAP if barrier < 0 else barrier):
            if not _CUT_AT_START.match(self.text, end):
                yield end

    def _candidates(
        self, start: int, longest: PrintedValue | None, words: str
    ) -> Iterator[PrintedValue]:
        """Longest first. The quote's own words may claim a part, as in `{n} million`."""
        if longest and self.text.startswith(words, longest.end):
            yield longest
        if words and not (longest and longest.shape):
            last = longest.end - 1 if longest else start + _LONGEST_NUMBER_WORD
            for end in reversed(list(self._occurrences(words, start + 1, last))):
                if value := self.reader.number(start, end):
                    yield value

"""Numbers that state no quantity: parts of names, versions, dates, references and labels."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from lessonpress.model.claims import Span
from lessonpress.numeric.prose.words import CLAUSE_WORDS, PREPOSITIONS, SCALES, wordset
from lessonpress.numeric.units import find_unit

_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?"
)
_REFERENCE = (
    r"(?:fig(?:ure|\.)?|table|sec(?:tion|\.)|ch(?:apter|\.)|eqn?\.|equation|version|release"
    r"|appendix|listing|algorithm|theorem|lemma|example|exercise|problem|footnote|lesson)"
)
_LABEL = (
    r"(?:step|stage|phase|part|page|line|level|tier|rank|node|layer|row|column|case|option"
    r"|port|gen|generation|index|ID|no\.|day|week|position|chunk)"
)
_DOTTED = r"\d+(?:\.\d+)*"
_MORE = rf"(?:(?:[-–/+]|, | and | or | to ){_DOTTED}){{0,9}}+"
_BY_FORM = re.compile(
    r"\bhttps?://\S+|\b\d+(?:\.\d+){2,}|\b\d+\.x\b|\b\d+(?:st|nd|rd|th|D|d)\b"
    r"|\b\d{4}-\d\d(?:-\d\d)?\b|\b\d\d?/\d\d?/\d{4}\b|\b\d\d?(?::\d\d)? ?[apAP]\.?[mM]\b"
    rf"|\b{_MONTH} \d\d?(?:, \d{{4}})?\b(?![,.]?\d|%)(?! [a-z])|\b\d\d? {_MONTH} \d{{4}}"
    rf"|(?:§ ?|#|\b(?:pp?\.|(?i:{_REFERENCE})) \(?){_DOTTED}(?:[-–]{_DOTTED})?"
    rf"|\b(?:(?i:{_REFERENCE}|{_LABEL})s?|[CGT]PUs) {_DOTTED}(?=(?:[-–+]|, | and | to )\d){_MORE}"
    r"(?=[,.:;)]|$| (?!\w+s\b|\w*[A-Z]))"  # layers 0-3
    r"|\b(?:cuda|cpu|gpu|localhost):\d+\b|\b(?:\d[A-Z]){2,}\b"  # cuda:0, 1F1B
    r"|(?<=[a-z.] )\([1-9]\)(?= [A-Za-z])"
    r"|\b[vV]\d[\d.]*|\b(?!x\d)[A-Za-z]{1,20}\d\w{0,20}(?:[-./]\d\w{0,20}){1,5}"  # H100/200
    r"|\b[A-Za-z]{2,30}(?:-\d[\w.]{0,20}){1,5}"  # GPT-2, llama-3-8b
    r"|\b[A-Z]\d(?:,\d\b)+|\barXiv:[\d.]+|\b10\.\d{4,9}/\S+|^\(?\d\d?(?:\.\d\d?)?[.)] "
    r"|(?<=[\])a-z])\*\*\d(?![\d*])"
    r"|[_^](?:\{[^{}]{0,40}\}|\([^()]{0,40}\)|-?\d+)",  # Indices and exponents
    re.MULTILINE,
)
_YEAR = re.compile(r"(?<![\d,.$€£])(?:1[89]\d|20[0-3])\d(?:[-–/]\d\d\b)?(?![\d,.]\d|\d)s?")
_AFTER_WORD = re.compile(
    rf"\b(?P<word>[A-Za-z][\w+]{{1,30}}|no\.) (?P<number>{_DOTTED}(?:[- ]\d[\d.]*[BMK]\b|[BM]\b)?)"
    r"(?![,.]?\d)"
)
_NEXT = re.compile(r"[ -]?(?P<word>[^\W\d_]+)?")
_OPERATION = re.compile(r" ?(?:%|[×*+=] ?\d|[x/-] \d|[x×](?!\w))")
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:] |[\n(“\"])$")
_IS_LABEL = re.compile(_LABEL, re.IGNORECASE)
_PRODUCTS = wordset("Python Java Windows Ubuntu Debian Llama Gemma Claude Gaudi Apollo Boeing")
"""Names that take a number even where their capital only opens a sentence."""
_DATING = wordset("in since by from until till of during before after early late mid year fiscal")


class Spans:
    """Answers whether any of many spans overlaps a given one."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self.starts: list[int] = []
        self.reach: list[int] = []
        for start, end in sorted(spans):
            self.starts.append(start)
            self.reach.append(max([end, *self.reach[-1:]]))

    def overlap(self, start: int, end: int) -> bool:
        index = bisect_right(self.starts, end - 1) - 1
        return index >= 0 and self.reach[index] > start


def non_quantities(text: str, *, is_heading: bool = False) -> Iterator[Span]:
    if is_heading and (numbering := re.match(rf"{_DOTTED}(?=[.):]? [A-Z])", text)):
        yield numbering.span()
    yield from (match.span() for match in _BY_FORM.finditer(text))
    for year in _YEAR.finditer(text):
        before = text[max(0, year.start() - 12) : year.start()].lower().split()[-1:]
        is_dated = not _DATING.isdisjoint(before) and not _has_unit(text, year.end())
        if is_dated or not (_has_unit(text, year.end()) or _has_plural(text, year.end())):
            yield year.span()
    for match in _AFTER_WORD.finditer(text):
        if _ends_name(match):
            yield match.span("number")


def _ends_name(match: re.Match[str]) -> bool:
    """`CUDA 12.4` and `stage 2`, but neither `Buy 12` nor `HBM 80 GB`."""
    word, text, end = match["word"], match.string, match.end()
    is_label = _IS_LABEL.fullmatch(word)
    if (word.islower() and not is_label) or word.lower() in PREPOSITIONS | CLAUSE_WORDS:
        return False
    if _has_unit(text, end) or (find_unit(word) and not is_label):
        return False
    is_size = match["number"][-1].isalpha()
    if not word.islower() and (not word.istitle() or word in _PRODUCTS or is_size):
        return is_size or "." in match["number"] or not _has_plural(text, end)
    if is_label:
        before = text[max(0, match.start() - 7) : match.start()].split()[-1:]
        return PREPOSITIONS.isdisjoint(set(before) & {"a", "per", "each", "every", "the"}) and (
            not _has_plural(text, end) or word.istitle()
        )
    is_first = _OPENS_SENTENCE.search(text[max(0, match.start() - 2) : match.start()])
    following = _next_word(text, end)
    is_counted = following.islower() and following not in CLAUSE_WORDS
    return not is_first and not is_counted and len(match["number"].partition(".")[0]) < 3


def _next_word(text: str, position: int) -> str:
    following = _NEXT.match(text, position)
    return (following and following["word"]) or ""


def _has_unit(text: str, position: int) -> bool:
    word = _next_word(text, position)
    is_unit = word != "in" and (word in SCALES or word == "percent" or find_unit(word))
    return bool(is_unit or _OPERATION.match(text, position))


def _has_plural(text: str, position: int) -> bool:
    word = _next_word(text, position)
    return word.endswith("s") and word not in CLAUSE_WORDS

"""The one tokenizer, for prose, code spans and TeX."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from unicodedata import category

from msgspec import Struct

from lessonpress.checks.claims.printed.syntax import symbols
from lessonpress.checks.claims.printed.syntax.symbols import SYMBOLS
from lessonpress.numeric import numbers
from lessonpress.numeric.numbers import SUBSCRIPTS, SUPERSCRIPTS, VULGAR, Number

Region = tuple[int, int, str]
"""Start, end and mode: "text", "code" or "math"."""


class Token(Struct, gc=False):
    kind: str
    text: str
    """The plain form: `×` for `\\times`."""
    start: int
    end: int
    gap: str = ""
    """The white space before it. In TeX only a space that shows is a gap."""
    mode: str = "text"
    region: int = 0
    number: Number | None = None
    partner: int = 0
    """For an opening bracket, the index of the closing one."""


_LETTER = r"[A-Za-zÀ-ÖØ-öø-ɏΑ-ӿµΩÅℓ]"
_FUNCTION = r"(?:ln|log|lg|exp|sqrt|cbrt|sin|cos|tan)(?=\.?[0-9])"
_BASED = (
    r"[0-9][0-9A-F]{0,64}_(?:[0-9]{1,2}(?![0-9])|[({][0-9]{1,2}[)}])"
    r"|[A-F][0-9A-F]{1,64}(?:₁₆|_16|_[({]16[)}])"
)


@cache
def _pattern(math: bool, decimal_comma: bool) -> re.Pattern[str]:
    decimal = numbers.decimal_pattern(decimal_comma=decimal_comma)
    version = "" if decimal_comma else r"|[0-9]+(?:\.[0-9]+){2,}"
    word = (
        rf"(?:(?:np|numpy|math|torch)\.)?{_FUNCTION}"
        r"|(?:(?<=[0-9)%])|(?<=[0-9)%] ))[xX](?=\.?[0-9])|°[CF]\b|[ie]\.[eg]\b"
        rf"|(?:(?:np|numpy|math|torch)\.)?{_LETTER}(?:{_LETTER}+|[0-9]+|_(?=\w)|['’](?=\w)|(?<=[a-z]{{2}})-(?=[a-z]{{2}}))*+"
    )
    tex = r"|(?P<grouped>[0-9]+(?:\.[0-9]+)?(?:(?:\{[,.]\}|\\[, ]|,\\!)[0-9]+(?:\.[0-9]+)?)+)"
    tex += r"|(?P<recurring>[0-9]+\.[0-9]*\\(?:overline|bar|dot)\{[0-9]{1,20}\})"
    return re.compile(
        # The commonest tokens come first, where they cannot be the start of anything longer.
        r"(\s*+)(?:(?P<sign>[×÷−·≈()\[\]%,]|[-+=*/](?=[ 0-9(]))"
        r"|(?P<whole>[0-9]++(?![\w.,/\-{\\\u202f\u2009\u00a0]))|(?P<plain>[A-Za-z]++(?= ))"
        r"|(?P<address>https?://\S+)"
        rf"|(?P<radix>{numbers.RADIX_PATTERN}|{_BASED})"
        rf"|(?P<word>(?:{'[A-Za-z]+|' + _LETTER if math else word})[₀-₉ₐ-ₜᵢⱼ]*)"
        r"|(?P<figure>[0-9]{4}-[01][0-9]-[0-3][0-9](?![0-9])|[0-9]{1,2}/[0-9]{1,2}/(?:19|20)[0-9]{2}\b"
        rf"|[0-9]+(?:st|nd|rd|th)s?\b{version}){tex if math else ''}"
        rf"|(?P<number>{decimal})|(?P<vulgar>[{VULGAR}])|(?P<power>[⁺⁻]?[⁰¹²³⁴-⁹]+(?![⁄/·˙][⁰¹²³⁴-⁹₀-₉]))"
        r"|(?P<other>\\(?:begin|end)\{[A-Za-z*]+\}|\\[A-Za-z]+|\\\\(?:\[\w{1,8}\])?|\\."
        r"|===|[-=]{1,2}>|\.\.\.|[-+*/:<>!=~]=|=~|\*\*|//|<<|>>|\|\||.)|\Z)",
        re.DOTALL,
    )


def tokenize(text: str, regions: Iterable[Region], *, decimal_comma: bool = False) -> list[Token]:
    scanner = _Scanner(text, decimal_comma)
    for start, end, mode in regions:
        scanner.region += 1
        scanner.scan(start, end, mode)
    return scanner.tokens


class _Scanner:
    def __init__(self, text: str, decimal_comma: bool) -> None:
        self.text = text
        self.decimal_comma = decimal_comma
        self.tokens: list[Token] = []
        self.region = 0
        self.gap = ""
        self.matrices = self.aligned_arrays = 0
        self.braces: list[str] = []
        """The command that each open TeX brace belongs to."""

    def add(
        self, kind: str, form: str, span: tuple[int, int], mode: str, number: Number | None = None
    ) -> None:
        self.tokens.append(Token(kind, form, *span, self.gap, mode, self.region, number))
        self.gap = ""

    def scan(self, position: int, end: int, mode: str) -> None:
        while position < end:
            position = self.scan_plainly(position, end, mode)

    def scan_plainly(self, position: int, end: int, mode: str) -> int:
        """Scan to the end, or past TeX that takes more than one match. Returns where it stopped."""
        math, append, region = mode == "math", self.tokens.append, self.region
        for match in _pattern(math, self.decimal_comma).finditer(self.text, position, end):
            gap = self.gap if math else match[1] or self.gap
            if not (kind := match.lastgroup):
                self.gap = gap
                break
            form, number = match[kind], None
            start, position = match.span(kind)
            if kind == "sign":
                kind, form = SYMBOLS[form]
            elif kind == "plain":
                kind = "word"
            elif kind in ("whole", "number"):
                number = numbers.read_decimal(form, self.decimal_comma)
                kind = "number" if number else "symbol"
            else:
                self.gap = gap
                if (resume := self.uncommon(kind, form, (start, position), end, mode)) > position:
                    return resume
                continue
            append(Token(kind, form, start, position, gap, mode, region, number))
            self.gap = ""
        return end

    def uncommon(self, kind: str, form: str, span: tuple[int, int], end: int, mode: str) -> int:
        if kind == "word":
            if not form.isascii():
                form = re.sub("[₀-₉]+", lambda m: "_" + m[0].translate(SUBSCRIPTS), form)
            self.add("word", form, span, mode)
        elif kind == "address":
            self.add("stop", " ", span, mode)
        elif kind == "figure":
            ordinal = re.fullmatch("([0-9]+)[a-z]{2}", form)
            self.add("word", form, span, mode, ordinal and numbers.read_decimal(ordinal[1]))
        elif kind != "other":
            number = self.read(kind, form)
            kind = "symbol" if number is None else "number" if kind == "grouped" else kind
            self.add(kind, form, span, mode, number)
        elif (mode == "math" or self.is_tex(form)) and (resume := self.tex(form, span, end)):
            return resume
        else:
            self.symbol(form, span, mode)
        return span[1]

    def is_tex(self, form: str) -> bool:
        r"""TeX turns up outside dollar signs too, such as between \( and \)."""
        return (form[0] == "\\" and form[1:2].isalpha()) or (form in "{}" and bool(self.braces))

    def read(self, kind: str, form: str) -> Number | None:
        if len(form) > numbers.MAX_DIGITS:
            return None
        if kind == "power":
            return Number(Fraction(form.translate(SUPERSCRIPTS)))
        if kind == "recurring":
            whole, fixed, period = re.split(r"\.|\\[a-z]+\{", form[:-1])
            tail = Fraction(int(period), 10 ** len(period) - 1)
            return Number((int(whole + fixed) + tail) / 10 ** len(fixed))
        if kind == "grouped":
            form = re.sub(r"[{}]|\\!", "", re.sub(r"\\[, ]", "_", form))
            whole, point, decimals = form.partition("," if self.decimal_comma else ".")
            form = whole + point + decimals.replace("_", "")
        elif based := re.fullmatch(r"([0-9A-F]+)(?:_[({]?([0-9]+)[)}]?|₁₆)", form):
            return numbers.read_radix(based[1], int(based[2] or 16))
        return numbers.read_number(form, decimal_comma=self.decimal_comma)

    def symbol(self, form: str, span: tuple[int, int], mode: str) -> None:
        if form == "!=" and mode != "code" and not self.gap:  # 5!=120
            self.add("bang", "!=", (span[0], span[0] + 1), mode)
            self.add("relation", "=", (span[0] + 1, span[1]), mode)
        elif form in SYMBOLS:
            kind, form = SYMBOLS[form]
            self.add(kind, form, span, mode)
        elif form[0] == "\\" and form[1:].isalpha() and form[1:] in _TEX_FUNCTIONS:
            self.gap = self.gap if mode == "math" and "\n" in self.gap else ""
            self.add("word", form[1:], span, mode)
        elif form[0] == "\\" or (group := category(form[0])) in ("Sm", "Mn", "No", "Nd", "Lm"):
            self.add("symbol", form, span, mode)
        elif group[0] == "L":
            self.add("word", form, span, mode)
        elif group != "Cf":
            self.add("symbol" if mode == "math" and form == "'" else "stop", form, span, mode)

    def tex(self, form: str, span: tuple[int, int], end: int) -> int | None:
        """Deal with TeX that is layout and not arithmetic. Returns where to go on, if it was."""
        after = span[1]
        if form in symbols.TEX_SPACES:
            self.gap = " "
        elif form.endswith("color") and (name := _PROSE.match(self.text, after, end)):
            return name.end()
        elif form == "^" and (degrees := _DEGREES.match(self.text, after, end)):
            self.add("word", "°", (span[0], degrees.end()), "text")
            return degrees.end()
        elif form in symbols.TEX_TEXT and (prose := _PROSE.match(self.text, after, end)):
            self.gap = self.gap or (" " if self.tokens and self.tokens[-1].number else "")
            self.scan(*prose.span(1), "text")
            if self.tokens and self.tokens[-1].end == prose.end(1):
                self.tokens[-1].end += 1
            return prose.end()
        elif form.endswith("cancel") and (brace := _CANCELLED_UNIT.match(self.text, after, end)):
            self.braces.append(form)
            return brace.end()
        elif form in _WRAPPERS and (brace := _BRACE.match(self.text, after, end)):
            self.braces.append(form)
            if form.endswith("brace"):
                self.add("open", "{", span, "math")
            return brace.end()
        elif form == "{":
            self.braces.append("")
            return None
        elif form == "}" and self.braces and (wrapper := self.braces.pop()):
            if wrapper.endswith("brace"):
                self.add("close", "}", span, "math")
                caption = _CAPTION.match(self.text, after, end)
                return caption.end() if caption else after
            if self.tokens and self.tokens[-1].kind == "word" and self.tokens[-1].end == span[0]:
                self.tokens[-1].end = after
        elif form == r"\begin{array}" and (columns := _ALIGNED_ARRAY.match(self.text, after, end)):
            self.aligned_arrays += 1
            self.add("stop", form, span, "math")
            return columns.end()
        elif form == r"\end{array}" and self.aligned_arrays:
            self.aligned_arrays -= 1
            self.add("stop", form, span, "math")
        elif form.startswith(("\\begin{", "\\end{")):
            self.environment(form, span)
        elif form == "&" or form.startswith("\\\\"):
            if self.matrices:
                self.row(", " if form == "&" else "] , [", span)
            else:
                self.gap = "\n" if form != "&" else self.gap.replace("\n", "\n&")[:2]
        elif form not in symbols.TEX_IGNORED:
            return None
        return after

    def environment(self, form: str, span: tuple[int, int]) -> None:
        name, opening = form[form.index("{") + 1 : -1].rstrip("*"), form.startswith("\\begin")
        if name in symbols.TEX_MATRICES:
            self.matrices = max(0, self.matrices + (1 if opening else -1))
            if not opening and [token.text for token in self.tokens[-3:]] == ["]", ",", "["]:
                del self.tokens[-3:]  # a line break after the last row
            self.row("[ [" if opening else "] ]", span)
        else:
            self.add("stop" if name in symbols.TEX_LAYOUTS else "symbol", form, span, "math")

    def row(self, marks: str, span: tuple[int, int]) -> None:
        for mark in marks.split():
            self.add(SYMBOLS[mark][0], mark, span, "math")


_TEX_FUNCTIONS = frozenset(
    ["ln", "lg", "log", "exp", "min", "max", "gcd", "det", "sin", "cos", "tan"]
) | {"sec", "csc", "cot", "sinh", "cosh", "tanh", "arcsin", "arccos", "arctan"}
_WRAPPERS = symbols.TEX_WRAPPERS | symbols.TEX_TEXT
_PROSE = re.compile(r"\s*\{((?:[^{}\\~^]|\\[$%])*+)\}")
_ALIGNED_ARRAY = re.compile(r"\s*\{[lcr ]{1,9}\}(?=[^&]{0,300}&\s*=)")
"""An array that lines up equations, and is no matrix or table."""
_DEGREES = re.compile(r"\s*(?:\\circ\b|\{\s*\\circ\s*\})")
_CANCELLED_UNIT = re.compile(r"\s*\{(?=\s*\\(?:text|mathrm)\{[^0-9{}]*+\})")
"""A unit that is struck out still counts, but a number may not."""
_BRACE = re.compile(r"\s*\{")
_CAPTION = re.compile(r"\s*[_^](?:\\text)?\{(?:[^{}]|\{[^{}]*+\}){0,200}+\}")

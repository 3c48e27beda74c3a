"""Written numbers: their exact value, how precisely they are printed, and how we print ours."""

import math
import re
from fractions import Fraction
from functools import cache, lru_cache
from unicodedata import normalize

from msgspec import Struct

MAX_DIGITS = 400
"""The longest literal and the largest power of ten that we read."""
SHOWN_DIGITS = 10
"""Few enough that the last bits of a float, which differ between processors, never show."""
FLOAT_NOISE = Fraction(1, 10**13)
_ONE = Fraction(1)

SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
SCALE_WORDS = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
    "quadrillion": 10**15,
}
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth"
COUNT_WORDS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
PART_WORDS = {word: value for value, word in enumerate(_PARTS.split(), 2)} | {
    "fourth": 4,
    "twelfth": 12,
    "sixteenth": 16,
    "hundredth": 100,
    "thousandth": 1000,
}


class Number(Struct, frozen=True):
    value: Fraction
    step: Fraction | None = None
    """One unit of the last printed digit. None where the form is exact: fractions, radixes."""
    digits: int = 0
    """Significant digits, trailing zeros included."""

    def scaled(self, factor: Fraction | int) -> "Number":
        if factor == 1:
            return self
        step = None if self.step is None else self.step * max(factor, -factor)
        return Number(self.value * factor, step, self.digits)


def decimal_pattern(*, decimal_comma: bool = False) -> str:
    """Regex source, without groups, for an unsigned decimal with optional e-notation."""
    group, point = (r"\.", ",") if decimal_comma else (",", r"\.")
    whole = rf"[1-9][0-9]{{0,2}}(?:[{group}_\u202f\u2009\u00a0][0-9]{{3}}(?![0-9]))+|[0-9]+"
    bare = "" if decimal_comma else r"|\.[0-9]+"
    return rf"(?:(?:{whole})(?:{point}[0-9]+)?{bare})(?:[eE][-+−]?[0-9]+)?"


RADIX_PATTERN = (
    r"0[xX][0-9a-fA-F]+(?:_[0-9a-fA-F]+)*|0b[01]+(?:_[01]+)*|0o[0-7]+"
    r"|[0-9][0-9A-F]{0,64}(?:\.[0-9A-F]{1,64})?[₀-₉]+"
)


@cache
def number_pattern(*, decimal_comma: bool = False, words: bool = True) -> str:
    """Regex source, without groups, for all that `read_number` reads. Add your own boundaries."""
    decimal = decimal_pattern(decimal_comma=decimal_comma)
    scale = "|".join(SCALE_WORDS)
    power = r"10(?:[⁺⁻]?[⁰¹²³⁴-⁹]+|\^[-+−]?[0-9]+|\^\([-+−]?[0-9]+\)|\^\{[-+−]?[0-9]+\})"
    figures = (
        rf"[-+−]?(?:{RADIX_PATTERN}|(?:[0-9]+ ?)?[{VULGAR}]|(?:[0-9]+ )?[0-9]+[/⁄][0-9]+"
        rf"|{power}|{decimal}(?: ?[×x·*] ?{power})?)(?: (?:{scale})\b)*"
    )
    if not words:
        return f"(?:{figures})"
    count = "|".join(sorted(COUNT_WORDS, key=len, reverse=True))
    part = "(?:halves|(?:" + "|".join(PART_WORDS) + ")s?)"
    spelled = (
        rf"(?:minus |negative )?(?:(?:{count}|an?)[- ]{part}|half|twice"
        rf"|(?:{count}|a (?:{scale}))(?:(?:[- ]|(?<=dred) and )(?:{count}|{scale})\b){{0,12}})\b"
    )
    return f"(?:{figures}|(?i:{spelled}))"


@lru_cache(maxsize=4096)
def read_decimal(text: str, decimal_comma: bool = False) -> Number | None:
    """Read a match of `decimal_pattern`. None if it is too long or too large."""
    if len(text) > MAX_DIGITS:
        return None
    if text.isdigit():
        return Number(Fraction(int(text)), _ONE, len(text.lstrip("0")))
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, decimals = mantissa.partition("," if decimal_comma else ".")
    figures = "".join(filter(str.isdigit, whole)) + decimals
    power = int(exponent.replace("−", "-") or 0) - len(decimals)
    if abs(power) > MAX_DIGITS:
        return None
    if power < 0:
        value, step = Fraction(int(figures), 10**-power), Fraction(1, 10**-power)
    else:
        value, step = Fraction(int(figures) * 10**power), Fraction(10**power) if power else _ONE
    return Number(value, step, len(figures.lstrip("0")))


def read_radix(figures: str, base: int) -> Number | None:
    """Read digits in a base from 2 to 36. None if one of them does not belong to it."""
    whole, _, decimals = figures.replace("_", "").partition(".")
    if len(figures) > MAX_DIGITS or not 2 <= base <= 36:
        return None
    try:
        return Number(Fraction(int(whole + decimals, base), base ** len(decimals)))
    except ValueError:
        return None


def read_number(text: str, *, decimal_comma: bool = False) -> Number | None:
    """Read the whole of `text` as one number. None if it is anything else."""
    text = text.strip()
    if len(text) > MAX_DIGITS or not re.fullmatch(
        number_pattern(decimal_comma=decimal_comma), text
    ):
        return None
    if text[0].isalpha():
        return _read_words(re.split("[- ]", text.lower()))
    factor = -1 if text[0] in "-−" else 1
    text = text.lstrip("-+−")
    while (last := text.rpartition(" "))[2] in SCALE_WORDS:
        text, factor = last[0], factor * SCALE_WORDS[last[2]]
    number = _read_figures(text, decimal_comma)
    return number and number.scaled(factor)


def _read_figures(text: str, decimal_comma: bool) -> Number | None:
    if re.fullmatch(RADIX_PATTERN, text):
        if base := {"0x": 16, "0X": 16, "0b": 2, "0o": 8}.get(text[:2]):
            return read_radix(text[2:], base)
        figures = text.rstrip("₀₁₂₃₄₅₆₇₈₉")
        return read_radix(figures, int(text[len(figures) :].translate(SUBSCRIPTS)))
    if text[-1] in VULGAR:
        text = f"{text[:-1].strip()} {normalize('NFKC', text[-1])}".strip()
    if match := re.fullmatch(r"(?:(\d+) )?(\d+)[/⁄](\d+)", text):
        whole, above, below = (int(part or 0) for part in match.groups())
        return Number(whole + Fraction(above, below)) if below else None
    if match := re.fullmatch(
        r"(?:(.+?) ?[×x·*] ?)?10(?:\^[({]?([^)}]+)[)}]?|([⁺⁻⁰¹²³⁴-⁹]+))", text
    ):
        power = (match[2] or match[3]).translate(SUPERSCRIPTS).replace("−", "-")
        mantissa = read_decimal(match[1], decimal_comma) if match[1] else Number(Fraction(1))
        if mantissa is None or abs(int(power)) > MAX_DIGITS:
            return None
        return mantissa.scaled(Fraction(10) ** int(power))
    return read_decimal(text, decimal_comma)


def _read_words(words: list[str]) -> Number | None:
    sign = -1 if words[0] in ("minus", "negative") else 1
    words = ["one" if w in ("a", "an") else w for w in words[sign < 0 :] if w != "and"]
    if words == ["twice"]:
        return Number(Fraction(2 * sign))
    if part := PART_WORDS.get(words[-1].replace("halves", "half").removesuffix("s")):
        return Number(Fraction(sign * COUNT_WORDS.get(words[0], 1), part))
    total = group = 0
    for word in words:
        if word in COUNT_WORDS:
            # "twenty-four" and "hundred four" add up; "two three" is a list.
            if group % 100 and (group % 100 < 20 or group % 10 or COUNT_WORDS[word] > 9):
                return None
            group += COUNT_WORDS[word]
        elif word not in SCALE_WORDS:
            return None
        elif SCALE_WORDS[word] < 1000:
            group *= SCALE_WORDS[word]
        elif group:
            total, group = total + group * SCALE_WORDS[word], 0
        else:
            total *= SCALE_WORDS[word]
    value = total + group
    step = SCALE_WORDS.get(words[-1], 1)
    return Number(Fraction(sign * value), Fraction(step), len(str(value // step).lstrip("0")))


def is_exact(value: Fraction, computed: Fraction | float) -> bool:
    """Equal, or as near as a computed float can tell."""
    if not isinstance(computed, float):
        return value == computed
    if not math.isfinite(computed):
        return False
    return abs(value - Fraction(computed)) <= FLOAT_NOISE * (abs(value) or 1)


def rounds_to(printed: Number, computed: Fraction | float) -> bool:
    """Within half a unit of the last printed digit. A tie may be rounded either way."""
    if printed.step is None or (isinstance(computed, float) and not math.isfinite(computed)):
        return is_exact(printed.value, computed)
    slack = FLOAT_NOISE * abs(printed.value) if isinstance(computed, float) else 0
    return abs(printed.value - Fraction(computed)) <= printed.step / 2 + slack


def matches(printed: Number, computed: Fraction | float) -> bool:
    """The rule for `=`: exact, or correctly rounded to at least two significant digits."""
    return is_exact(printed.value, computed) or (
        printed.digits >= 2 and rounds_to(printed, computed)
    )


def is_about(printed: Number, computed: Fraction | float) -> bool:
    """The rule for `≈`: within 5%, or correctly rounded at the last non-zero digit."""
    if isinstance(computed, float) and not math.isfinite(computed):
        return False
    (a, b), (c, d) = printed.value.as_integer_ratio(), computed.as_integer_ratio()
    if abs(a * d - c * b) * 20 <= abs(c * b):
        return True
    if not printed.value:  # it has no last non-zero digit: allow 5% of a unit of its last one
        return rounds_to(printed, Fraction(computed) * 10)
    return rounds_to(without_trailing_zeros(printed), computed)


def without_trailing_zeros(number: Number) -> Number:
    """The same value, printed only as far as its last non-zero digit."""
    step, digits = number.step, number.digits
    while step and digits > 1 and number.value % (step * 10) == 0:
        step, digits = step * 10, digits - 1
    return Number(number.value, step, digits)


def format_number(
    value: Fraction | float, *, digits: int = SHOWN_DIGITS, decimal_comma: bool = False
) -> str:
    """A computed value for readers. Whole numbers of up to 30 digits are given in full."""
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    exact = value if isinstance(value, Fraction) else Fraction(value)
    if exact.denominator == 1 and abs(exact.numerator) < (
        10**digits if isinstance(value, float) else 10**30
    ):
        text = f"{exact.numerator:,}"
    else:
        from decimal import Context

        context = Context(prec=digits)
        rounded = context.normalize(context.divide(exact.numerator, exact.denominator))
        text = f"{rounded:,f}" if -7 < rounded.adjusted() < 16 else f"{rounded:e}".replace("+", "")
    return text.translate(str.maketrans(",.", ".,")) if decimal_comma else text

from fractions import Fraction

import pytest

from lessonpress.numeric.formats import format_number
from lessonpress.numeric.precision import equals, is_about
from lessonpress.numeric.prose.values import ValueReader


def read_number(text, decimal_comma=False):
    found = ValueReader(text, decimal_comma).number(0, len(text))
    return found and found.literals[0].number


@pytest.mark.parametrize(
    ("text", "value", "step", "digits"),
    [
        ("12,500", "12500", "1", 5),
        ("−0.030", "-3/100", "1/1000", 2),
        (".5", "1/2", "1/10", 1),
        ("1.5e-6", "15/10000000", "1/10000000", 2),
        ("3.0 × 10⁵", "300000", "10000", 2),
        ("10⁻³", "1/1000", None, 0),
        ("2 x 10^(3)", "2000", "1000", 1),
        ("3/8", "3/8", None, 0),
        ("2 1/2", "5/2", None, 0),
        ("1¼", "5/4", None, 0),
        ("0x20F0", "8432", None, 0),
        ("1011₂", "11", None, 0),
        ("3.2 million", "3200000", "100000", 2),
        ("Twenty-four", "24", "1", 2),
        ("two hundred and six", "206", "1", 3),
        ("three million", "3000000", "1000000", 1),
        ("one eighth", "1/8", None, 0),
        ("two-thirds", "2/3", None, 0),
        ("half", "1/2", None, 0),
    ],
)
def test_a_number_keeps_its_printed_precision(text, value, step, digits):
    number = read_number(text)
    assert number.value == Fraction(value)
    assert (number.step, number.digits) == (step and Fraction(step), digits)


@pytest.mark.parametrize("text", ["", "1,20", "1/0", "1e999999", "9" * 500, "12₂", "two three"])
def test_what_is_not_one_number_is_not_read(text):
    assert read_number(text) is None


def test_the_decimal_comma_swaps_the_marks():
    assert read_number("1.234,5", decimal_comma=True).value == Fraction("1234.5")
    assert format_number(Fraction("1234.5"), decimal_comma=True) == "1.234,5"


@pytest.mark.parametrize(
    ("text", "computed", "equal", "about"),
    [
        ("0.33", Fraction(1, 3), True, True),
        ("0.330", Fraction(1, 3), False, True),
        ("0.3", Fraction(1, 3), True, True),
        ("0.1", Fraction(1, 7), False, False),
        ("0.3", 0.1 + 0.2, True, True),
        ("9007199254740993", Fraction(2**53), False, True),
        ("100", Fraction(140), False, False),
        ("100", Fraction(108), False, True),
        ("110", Fraction(140), False, False),
        ("1", float("nan"), False, False),
    ],
)
def test_the_rounding_rules(text, computed, equal, about):
    assert equals(read_number(text), computed) is equal
    assert is_about(read_number(text), computed) is about


def test_computed_values_are_shown_at_a_fixed_precision():
    assert format_number(0.1 + 0.2) == "0.3"
    assert format_number(Fraction(2**64)) == "18,446,744,073,709,551,616"
    assert format_number(Fraction(1, 3 * 10**9)) == "3.333333333e-10"

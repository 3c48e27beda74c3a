"""A statement gets one verdict, whether it is printed or read by a quoted check."""

import json
import random
from fractions import Fraction

import pytest

from generated_equations import claims_of
from lesson_runs import Run

FORMS = {
    "{a} ÷ {b}": ("a / b", lambda a, b: a / b),
    "{a} × {b}": ("a * b", lambda a, b: a * b),
    "{a} + {b}": ("a + b", lambda a, b: a + b),
    "√{a} × {b}": ("sqrt(a) * b", lambda a, b: a**0.5 * b),
    "round({a} / {b})": ("round(a / b)", lambda a, b: round(a / b)),
    "ln({a}) + {b}": ("ln(a) + b", None),
}


def verdicts(form, expression, a, b, relation, result):
    """Of the printed equation, and of the same numbers in words."""
    (printed,) = claims_of(f"So {form.format(a=a, b=b)} {relation} {result}.")
    verb = "give" if relation == "=" else "give about"
    check = {"quote": f"Here {{a}} with {{b}} {verb} {{c}}.", "expect": f"{expression} == c"}
    check["unused"] = ["a", "b"]
    (quoted,) = Run(f"Here {a} with {b} {verb} {result}.", json.dumps(check)).claims
    return (printed.status, printed.rule), (quoted.status, quoted.rule)


@pytest.mark.parametrize(
    ("form", "expression", "a", "b", "relation", "result", "status"),
    [
        ("{a} ÷ {b}", "a / b", "1", "3", "≈", "0.34", "confirmed"),
        ("{a} ÷ {b}", "a / b", "1", "3", "=", "0.3", "confirmed"),
        ("{a} ÷ {b}", "a / b", "2", "3", "=", "0.66", "unchecked"),
        ("{a} × {b}", "a * b", "7", "2", "≈", "10", "unchecked"),
        ("{a} × {b}", "a * b", "0.33", "300", "=", "100", "unchecked"),
        ("round({a}) × {b}", "round(a) * b", "2.5", "1", "=", "3", "confirmed"),
        ("round({a}) × {b}", "round(a) * b", "2.5", "1", "=", "2", "confirmed"),
        ("{a} × {b}", "a * b", "5k", "2", "=", "10,000", "confirmed"),
        ("{a} × {b}", "a * b", "12 500", "2", "=", "25 000", "confirmed"),
        ("gcd({a}, {b})", "gcd(a, b)", "12", "18", "=", "6", "confirmed"),
        ("gcd({a}, {b})", "gcd(a, b)", "12", "18", "=", "3", "refuted"),
    ],
)
def test_statements_on_which_two_engines_could_differ(
    form, expression, a, b, relation, result, status
):
    printed, quoted = verdicts(form, expression, a, b, relation, result)
    assert printed == quoted
    assert printed[0] == status


@pytest.mark.parametrize("seed", range(4))
def test_generated_statements(seed):
    rng, seen = random.Random(seed), set()
    for _ in range(150):
        form, (expression, compute) = rng.choice(list(FORMS.items()))
        a, b = (f"{rng.uniform(2, 900):.{rng.choice([0, 0, 1, 2])}f}" for _ in "ab")
        value = compute(Fraction(a), Fraction(b)) if compute else float(b) + 4
        value *= rng.choice([1, 1, 1.001, 0.99, 1.04, 0.93, 1.5])
        result = f"{round(float(value), rng.randint(-1, 3)):.{rng.randint(0, 3)}f}"
        printed, quoted = verdicts(form, expression, a, b, rng.choice("==≈"), result)
        assert printed == quoted, (form, a, b, result)
        seen.add(printed[0])
    assert seen == {"confirmed", "unchecked", "refuted"}

"""The short formulas that are tried, and the search for those that give a value."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations, permutations
from math import prod
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Order = Literal["any", "all", "pair first", "first apart"]
"""Which operands can be swapped: all of them, none, the first two, or all but the first."""


class Form(NamedTuple):
    name: str
    template: str
    function: Callable[..., Any]
    """Only a sieve, over arrays of floats. The engine has the last word."""
    order: Order
    powers: tuple[int, ...]
    """The power of each operand's unit in the result. A term that is added to another has 0."""
    cue: str = ""
    """A key of `wording.CUES`."""
    alike: tuple[int, ...] = ()
    """The operands that are added or subtracted."""
    share: int | None = None
    """The operand that must be a percentage or a fraction. -1 is the result."""


RESTATED = Form("restated", "{0}", lambda a: a, "any", (1,), alike=(0,))
CONVERTED = RESTATED._replace(name="converted")


@cache
def total(count: int) -> Form:
    terms, name = range(count), f"sum of {count if count < 4 else 'many'}"
    template, powers = " + ".join(f"{{{n}}}" for n in terms), (1,) + (0,) * (count - 1)
    return Form(name, template, lambda *x: sum(x), "any", powers, "sum", tuple(terms))


@cache
def mean(count: int) -> Form:
    template = f"({total(count).template}) / {count}"
    return total(count)._replace(
        name="mean", template=template, function=lambda *x: sum(x) / count, cue="mean"
    )


def _remainder(count: int) -> Form:
    return total(count)._replace(
        name=f"difference of {count}",
        template=total(count).template.replace("+", "-"),
        function=lambda a, *x: a - sum(x),
        order="first apart",
        cue="difference",
    )


def _product(count: int) -> Form:
    template = total(count).template.replace("+", "*")
    return Form(f"product of {count}", template, lambda *x: prod(x), "any", (1,) * count, "product")


# fmt: off
FORMS = (
    RESTATED,
    Form("complement", "1 - {0}", lambda a: 1 - a, "any", (0,), "difference", share=0),
    Form("reciprocal", "1 / {0}", lambda a: 1 / a, "any", (-1,)),
    Form("square", "{0} ** 2", lambda a: a * a, "any", (2,), "square"),
    Form("doubled", "{0} + {0}", lambda a: a + a, "any", (1,), "sum", (0,)),
    total(2), total(3), total(4), total(5), mean(2), mean(3),
    _remainder(2), _remainder(3), _remainder(4),
    _product(2), _product(3), _product(4), _product(5),
    Form("quotient", "{0} / {1}", lambda a, b: a / b, "all", (1, -1), "quotient"),
    Form("raised", "{0} * (1 + {1})", lambda a, b: a * (1 + b), "all", (1, 0), "rise", share=1),
    Form("lowered", "{0} * (1 - {1})", lambda a, b: a * (1 - b), "all", (1, 0), "fall", share=1),
    Form("rise", "({1} - {0}) / {0}", lambda a, b: (b - a) / a, "all", (0, 0), "rise", (0, 1), -1),
    Form("fall", "({0} - {1}) / {0}", lambda a, b: (a - b) / a, "all", (0, 0), "fall", (0, 1), -1),
    Form("part", "{0} / ({0} + {1})", lambda a, b: a / (a + b), "all", (0, 0), "", (0, 1),
         -1),
    Form("square times", "{0} ** 2 * {1}", lambda a, b: a * a * b, "all", (2, 1), "square"),
    Form("net", "{0} + {1} - {2}", lambda a, b, c: a + b - c, "pair first", (1, 0, 0),
         "difference", (0, 1, 2)),
    Form("proportion", "{0} * {1} / {2}", lambda a, b, c: a * b / c, "pair first", (1, 1, -1),
         "quotient"),
    Form("shared twice", "{0} / ({1} * {2})", lambda a, b, c: a / (b * c), "first apart",
         (1, -1, -1), "quotient"),
    Form("product plus", "{0} * {1} + {2}", lambda a, b, c: a * b + c, "pair first", (0, 0, 1),
         "sum", (2,)),
    Form("product less", "{0} * {1} - {2}", lambda a, b, c: a * b - c, "pair first", (0, 0, 1),
         "difference", (2,)),
    Form("less product", "{0} - {1} * {2}", lambda a, b, c: a - b * c, "first apart", (1, 0, 0),
         "difference", (0,)),
    Form("quotient plus", "{0} / {1} + {2}", lambda a, b, c: a / b + c, "all", (0, 0, 1), "sum",
         (2,)),
    Form("sum times", "({0} + {1}) * {2}", lambda a, b, c: (a + b) * c, "pair first", (1, 0, 1),
         "product", (0, 1)),
    Form("sum over", "({0} + {1}) / {2}", lambda a, b, c: (a + b) / c, "pair first", (1, 0, -1),
         "quotient", (0, 1)),
    Form("difference times", "({0} - {1}) * {2}", lambda a, b, c: (a - b) * c, "all", (1, 0, 1),
         "product", (0, 1)),
)
# fmt: on
MAX_MATCHES = 200
REACH = {1: 24, 2: 14, 3: 7, 4: 7, 5: 6}
"""By a formula's number of operands: among how many of the likeliest numbers they are sought."""


@cache
def _picks(count: int, arity: int, order: Order) -> NDArray[np.intp]:
    """Each way to pick the operands that gives a formula of its own, one to a column."""
    picks = list((combinations if order == "any" else permutations)(range(count), arity))
    if order == "pair first":
        picks = [pick for pick in picks if pick[0] < pick[1]]
    elif order == "first apart":
        picks = [pick for pick in picks if list(pick[1:]) == sorted(pick[1:])]
    return np.array(picks, np.intp).reshape(-1, arity).T


def matches(
    values: Sequence[float], wanted: float, margin: float, most_operands: int
) -> Iterator[tuple[Form, list[int], float]]:
    """Each formula over the values that comes within the margin, with its relative error."""
    known, operands = np.array(values), {}
    tried, results = [], []
    with np.errstate(all="ignore"):
        for form in FORMS:
            if (arity := len(form.powers)) <= most_operands:
                picks = _picks(min(len(values), REACH[arity]), arity, form.order)
                if (arity, form.order) not in operands:
                    operands[arity, form.order] = list(known[picks])
                tried.append((form, picks))
                results.append(form.function(*operands[arity, form.order]))
        errors = np.abs(np.concatenate(results) / wanted - 1)
    starts = [0, *accumulate(map(len, results))]
    for index in np.flatnonzero(errors <= margin)[:MAX_MATCHES].tolist():
        form, picks = tried[at := bisect_right(starts, index) - 1]
        yield form, picks[:, index - starts[at]].tolist(), float(errors[index])

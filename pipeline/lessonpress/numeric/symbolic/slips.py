"""Whether one changed sign, coefficient or exponent would make an equation an identity."""

import math
from collections.abc import Collection
from fractions import Fraction

from msgspec.structs import replace

from lessonpress.numeric.symbolic.compiler import Point
from lessonpress.numeric.symbolic.identities import Identity
from lessonpress.numeric.tree import Calculus, Call, Name, Node, Series, Where

MAX_PLACES = 40
_STEPS = 12


class _Adjustable:
    """Gives each term and each exponent a factor of its own, named #0, #1 and so on."""

    def __init__(self) -> None:
        self.factors: list[str] = []

    def scaled(self, node: Node) -> Node:
        inner = self._inside(node)
        self.factors.append(f"#{len(self.factors)}")
        return Series(Name(self.factors[-1]), [("×", inner)])

    def _inside(self, node: Node) -> Node:
        match node:
            case Series(first, rest):
                each = self.scaled if rest[0][0] in "+-" else self._inside
                return Series(each(first), [(sign, each(part)) for sign, part in rest])
            case Call("pow" | "^", [base, exponent]):
                return Call("pow", [self._inside(base), self.scaled(exponent)])
            case Call(name, arguments):
                each = self._inside if name == "negate" else self.scaled
                return Call(name, [*map(each, arguments)])
            case Calculus() | Where():
                return replace(node, body=self._inside(node.body))
        return node


def correcting_factor(sides: tuple[Node, Node], letters: Collection[str]) -> Fraction | None:
    """What one term or exponent has to be multiplied by. It is −1 for a wrong sign."""
    adjustable = _Adjustable()
    identity = Identity((adjustable.scaled(sides[0]), adjustable.scaled(sides[1])), letters)
    ones = dict.fromkeys(adjustable.factors, 1.0)
    point = next((p for p in identity.points() if identity.values({**p, **ones})), None)
    if point is None or len(ones) > MAX_PLACES:
        return None
    for name in ones:
        negated = identity.values({**point, **ones, name: -1.0})
        is_sign = negated and identity.agree(*negated)
        factor = Fraction(-1) if is_sign else _solve(identity, {**point, **ones}, name)
        if factor and identity.test(**{**ones, name: float(factor)}) == "holds":
            return factor
    return None


def _solve(identity: Identity, point: Point, name: str) -> Fraction | None:
    """By the secant method. Only a simple fraction can be the ratio of two printed numbers."""
    tried: list[tuple[float, float]] = []
    factor = 1.0
    for _ in range(_STEPS):
        if not (values := identity.values({**point, name: factor})):
            return None
        if identity.agree(*values):
            simple = Fraction(factor).limit_denominator(1000)
            return simple if math.isclose(simple, factor, rel_tol=1e-6) else None
        tried.append((factor, values[0] - values[1]))
        (a, at_a), (b, at_b) = tried[-2:] if len(tried) > 1 else tried * 2
        factor = b - at_b * (b - a) / (at_b - at_a) if at_a != at_b else b + 1
    return None

"""The rows that solve an equation claim nothing, unless the solution fails one of them."""

from fractions import Fraction

from lessonpress.checks.claims.assertions import Assertion, Context, value_of, value_of_side
from lessonpress.checks.claims.printed.chains import Chain
from lessonpress.checks.claims.printed.links import Equation
from lessonpress.checks.claims.verdicts import Verdict
from lessonpress.numeric.numbers import Scalar
from lessonpress.numeric.precision import is_within
from lessonpress.numeric.prose.sides import Reason, Side
from lessonpress.numeric.scalars import SCALARS
from lessonpress.numeric.tree import Quantity

MAX_ROWS = 20
_AMBIGUOUS = frozenset(["log", "abs", "sqrt", "sin", "cos", "tan", "sec", "csc", "cot"])
"""These have a base or an angle's unit to guess, or lead to solutions that must be rejected."""


class Derivation:
    """Rows of one display, directly beneath each other, that hold the same single unknown."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.rows: list[tuple[Side, Side]] = []
        self.letter = ""
        self.end = 0

    def add(self, chain: Chain) -> Equation | None:
        """Where this chain is the solution, the step after which it stops fitting the rows."""
        left, right = chain.sides[0], chain.sides[-1]
        letters, between = {*left.unknowns, *right.unknowns}, self.text[self.end : left.start]
        if letters != {self.letter} or "\\\\" not in between or "=" in between or " or" in between:
            self.rows = []
        self.end, self.letter = right.end, next(iter(letters), "")
        is_plain = all(relation.text == "=" for relation in chain.relations) and len(letters) == 1
        if not is_plain or not all(map(_is_plain, (left, right))) or len(self.rows) > MAX_ROWS:
            self.rows = []
            return None
        self.rows.append((left, right))
        name, solution = (left, right) if left.name else (right, left)
        if not name.name or solution.unknowns:
            return None
        rows, self.rows = self.rows, []
        is_alone = self.text[right.end : right.end + 12].lstrip(" .&").startswith(("\\end", "\\\\"))
        return self._first_wrong(rows, solution) if is_alone and len(rows) > 1 else None

    def _first_wrong(self, rows: list[tuple[Side, Side]], solution: Side) -> Equation | None:
        value = value_of_side(solution)
        if not value or not isinstance(value.value, SCALARS):
            return None
        number = solution.lone.number if solution.lone else None
        reach = Fraction(number.step or 0) if number and number.has_decimals else 0
        fits = [self._fits(row, value.value, reach) for row in rows[:-1]]
        is_a_factor = any(side.lone and not side.lone.number.value for side in rows[-2])
        if None in fits or all(fits) or (is_a_factor and not fits[-1] and any(fits)):
            return None
        left, right = rows[max(index for index, fit in enumerate(fits) if not fit) + 1]
        assertion = Assertion(left, right, Context(self.text, left.start, right.end, left, right))
        return Equation([left, right], [Verdict("suspect", assertion, Reason("row-differs"))])

    def _fits(self, row: tuple[Side, Side], value: Scalar, reach: Scalar) -> bool | None:
        """Whether its sides meet near the value. Decimals in it may have been rounded."""
        is_rounded = any(n.number.has_decimals for side in row for n in side.literals)
        differences = []
        for x in value - reach, value + reach:
            left, right = (value_of(side.node, {self.letter: Quantity(x)}) for side in row)
            if (
                not left
                or not right
                or not all(isinstance(q.value, SCALARS) for q in (left, right))
            ):
                return None
            if is_within(left.value, right.value, 0.01 if is_rounded else 1e-9):
                return True
            differences.append(left.value - right.value)
        return bool(differences[0] * differences[1] <= 0)


def _is_plain(side: Side) -> bool:
    has_labels = any(number.units or number.nouns or number.percent > 1 for number in side.literals)
    return side.is_readable and not (
        side.doubt or side.variables or side.spaced or has_labels or _AMBIGUOUS & {*side.operators}
    )

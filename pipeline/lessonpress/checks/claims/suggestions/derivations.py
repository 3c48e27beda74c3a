"""A formula that was found for a number, and the engine's word on it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lessonpress.base.budget import Budget, TooMuchWorkError
from lessonpress.checks.claims.suggestions.mentions import Mention
from lessonpress.checks.claims.suggestions.wording import stem
from lessonpress.numeric.comparison import compare
from lessonpress.numeric.evaluator import Evaluator
from lessonpress.numeric.expression_parser import parse_expression
from lessonpress.numeric.readings import LITERAL


@dataclass(eq=False, slots=True)
class Derivation:
    target: Mention
    """For a table's column, its header."""
    template: str
    """The formula, with {0}, {1} and so on for the operands."""
    operands: tuple[Mention, ...]

    def with_unspoken_periods(self) -> Iterator["Derivation"]:
        """Itself, and then for one hour, say, as in “each hour it flies 290 miles”."""
        yield self
        spoken = (
            unit for mention in (*self.operands, self.target) for unit in mention.quantity.units
        )
        periods = [unit.name for unit in spoken if unit.kind == "time" and not unit.tens]
        is_product = not re.search(r"[-+]", re.sub(r"\(.*\)", "", self.template))
        for period in dict.fromkeys(periods if is_product and len(self.operands) > 1 else ()):
            if stem(period) in self.target.sentence.stems:
                yield replace(self, template=f"{self.template} * 1 {period}")
                yield replace(self, template=f"{self.template} / 1 {period}")

    def holds(self) -> bool:
        names = {f"x{index}": operand.quantity for index, operand in enumerate(self.operands)}
        formula, evaluator = parse_expression(self.template.format(*names)), Evaluator()
        try:
            with Budget():
                value = evaluator.value(formula.tree, names)
                return compare(value, self.target.quantity, LITERAL, evaluator.terms()).holds()
        except (ArithmeticError, ValueError, TypeError, LookupError, TooMuchWorkError):
            return False

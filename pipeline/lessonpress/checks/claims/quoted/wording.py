"""The sentence that tells readers what a quoted check computed."""

import ast

import numpy as np

from lessonpress.checks.claims.quoted.matching import Instance
from lessonpress.model.claims import Claim
from lessonpress.numeric.expressions.evaluating import Comparison, Evaluation
from lessonpress.numeric.expressions.values import Value, readable, shown


class Wording:
    def __init__(self, decimal_comma: bool) -> None:
        self.decimal_comma = decimal_comma

    def _shown(self, value: Value) -> str:
        def number(x: float) -> str:
            return readable(x, decimal_comma=self.decimal_comma)

        return shown(value, number, separator="; " if self.decimal_comma else ", ")

    def refutation(self, claim: Claim, run: Evaluation, comparison: Comparison | None) -> None:
        claim.detail = f"{run.expression.text} does not hold."
        if comparison is None:
            return
        sides = comparison.computed, comparison.other
        computed, other = map(self._shown, sides)
        if not comparison.is_equality:
            claim.detail = f"{claim.detail[:-1]}: it compares {computed} with {other}."
            return
        claim.expected, claim.found = computed, other
        claim.detail = (
            f"{run.expression.source(comparison.computed_by)} is {computed}, not {other}."
        )
        shapes = [list(getattr(side, "shape", ())) for side in sides]
        if shapes[0] != shapes[1]:
            claim.detail = f"{claim.detail[:-1]}: its shape is {shapes[0]}, not {shapes[1]}."

    def confirmation(self, instance: Instance) -> str:
        parts = []
        for _, run in instance.expects:
            assert run
            tree, comparisons = run.expression.tree, run.comparisons
            is_simple = isinstance(tree, ast.Compare) and len(comparisons) == 1
            if is_simple and comparisons[0].stated:
                source = run.expression.source(comparisons[0].computed_by)
                parts.append(f"{source} is {self._shown(_without_noise(comparisons[0]))}")
            else:
                parts.append(f"{run.expression.text} holds")
        check = instance.check
        text = "; ".join(dict.fromkeys(parts))
        text += f", to within {check.tolerance.text}." if check.tolerance else "."
        return text + " The passage’s other numbers were not checked." * bool(check.unused)


def _without_noise(comparison: Comparison) -> Value:
    """What rounding leaves of a zero differs between processors, and must not be published."""
    computed, stated = comparison.computed, comparison.other
    if isinstance(computed, float):
        return 0 if stated == 0 and abs(computed) < 1e-12 else computed
    if isinstance(computed, np.ndarray) and computed.dtype.kind == "f":
        return np.where((np.asarray(stated) == 0) & (np.abs(computed) < 1e-12), 0.0, computed)
    return computed

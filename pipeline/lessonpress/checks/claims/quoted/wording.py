"""The sentences that tell readers what a quoted check computed."""

from lessonpress.base.messages import message
from lessonpress.checks.claims.quoted.expectations import Expectation
from lessonpress.checks.claims.quoted.matching import Instance
from lessonpress.model.claims import Claim
from lessonpress.numeric.arrays import without_fractions
from lessonpress.numeric.comparison import NOISE_OF_ZERO
from lessonpress.numeric.evaluator import Test
from lessonpress.numeric.tree import Relations, Value
from lessonpress.numeric.value_formats import readable, shown


def explain_mismatch(claim: Claim, expect: Expectation, test: Test | None, comma: bool) -> None:
    expression = expect.expression
    if test is None:
        claim.detail = message("note.test_fails", formula=expression.text)
        return
    value, found = (_shown(side.value, comma) for side in (test.computed, test.other))
    if test.relation != "==":
        claim.detail = message(
            "note.inequality_fails", formula=expression.text, value=value, found=found
        )
        return
    claim.formula, claim.expected, claim.found = expression.source(test.computed_by), value, found
    claim.detail = message("note.check_fails", formula=claim.formula, value=value, found=found)
    shape, other = (list(getattr(side.value, "shape", ())) for side in (test.computed, test.other))
    if shape != other:
        claim.detail += " " + message("note.shape_differs", value=shape, found=other)


def explain_confirmation(claim: Claim, instance: Instance, comma: bool) -> None:
    parts, check = [], instance.check
    for expect in instance.expects:
        expression, tests = expect.expression, expect.tests
        if isinstance(expression.tree, Relations) and len(tests) == 1 and tests[0].other.stated:
            claim.formula = expression.source(tests[0].computed_by)
            claim.expected = _shown(_without_noise(tests[0]), comma)
            parts.append(message("note.check_value", formula=claim.formula, value=claim.expected))
        else:
            parts.append(message("note.check_holds", formula=expression.text))
    results = "; ".join(dict.fromkeys(parts))
    if check.tolerance:
        claim.detail = message("note.check_within", results=results, tolerance=check.tolerance.text)
    else:
        claim.detail = message("note.check_results", results=results)
    if check.unused:
        claim.detail += " " + message("note.check_partial")


def _shown(value: Value, comma: bool) -> str:
    separator = "; " if comma else ", "
    return shown(
        without_fractions(value), lambda x: readable(x, decimal_comma=comma), separator=separator
    )


def _without_noise(test: Test) -> Value:
    """What rounding leaves of a zero differs between processors, and must not be published."""
    computed = test.computed.value
    if not (isinstance(computed, float) or getattr(computed, "dtype", None) == "float64"):
        return computed
    return computed * ((test.other.value != 0) | (abs(computed) >= NOISE_OF_ZERO)) + 0.0

"""Quoted checks: matching, verdicts, names, and checks that cannot fail."""

import json
import random
import subprocess
import sys

import pytest

from lesson_runs import Run
from lessonpress.base.diagnostics import ContentError


def check(text, quote, expect, foreign=False, decimal_comma=False, **keys):
    checks = json.dumps({"name": "c", "quote": quote, "expect": expect, **keys}, ensure_ascii=False)
    return Run(text, checks, foreign=foreign, decimal_comma=decimal_comma)


def test_a_claim_knows_its_inputs_and_results():
    text = "# T\n\nA row gets \\[2,0\\] and **\\[1,−5\\]**,\nwhich   add up to\n\n- \\[3,−5\\]."
    expect = "embedding_backward([0, 0], [a, b], vocab=1)[0] == total"
    run = check(text, "gets {a} and {b}, which add up to {total}", expect)
    [claim] = run.claims
    assert (claim.status, run.codes, run.examples.match_counts) == ("confirmed", [], {"c": 1})
    assert claim.text == "gets [2,0] and [1,−5], which add up to [3,−5]"
    assert run.texts(claim.inputs) == ["2", "0", "1", "−5"]
    assert run.texts(claim.results) == ["3", "−5"]


def test_a_refutation_points_at_the_number_and_shows_the_value():
    run = check("Intro.\n\nSix trays of 7 hold 48.", "{n} trays of {k} hold {t}", "n * k == t")
    assert (run.codes, run.place) == (["claim-refuted"], ("a.md", 3, 21))
    assert (run.diagnostics[0].expected, run.diagnostics[0].found) == ("42", "48")


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("12,500", "12500"),
        ("−0.25", "-1 / 4"),
        ("–3", "-3"),
        ("twenty-four", "24"),
        ("one eighth", "0.125"),
        ("3 million", "3e6"),
        ("3 Million", "3e6"),
        ("5k", "5000"),
        ("12 500", "12500"),
        ("1'003", "1003"),
        ("3 × 10⁵", "3e5"),
        ("0x1F", "31"),
        ("¾", "0.75"),
        ("`1e-6`", "1e-6"),
        (r"$1{,}024$", "1024"),
        (r"$\frac{3}{8}$", "0.375"),
        (r"$2 \times 10^{-3}$", "0.002"),
        ("[1,200]", "[1, 200]"),
        ("[1,200, 3,400]", "[1200, 3400]"),
        ("(1, 2)", "[1, 2]"),
        ("[1 2 3]", "[1, 2, 3]"),
        ("[7]", "[7]"),
        ("[[1, 2], [3, 4]]", "[[1, 2], [3, 4]]"),
        ("[1, 2; 3, 4]", "[[1, 2], [3, 4]]"),
        (r"$\begin{bmatrix} 1 & 2 \\ 3 & -4 \end{bmatrix}$", "[[1, 2], [3, -4]]"),
        (r"$[0.5,\ 2]$", "[0.5, 2]"),
    ],
)
def test_what_a_slot_reads(written, value):
    for quote in ("It is {x} here", "is {x}", "{x} here"):
        assert check(f"It is {written} here.", quote, f"{value} == x").statuses == ["confirmed"]


@pytest.mark.parametrize(
    ("text", "quote", "expect"),
    [
        ("It has 3 million rows", "has {n} million rows", "n == 3"),
        ("It gets 6/8 right", "gets {a}/{b} right", "[a, b] == [6, 8]"),
        ("It takes two eight-byte words", "takes {n} {size}-byte", "[n, size] == [2, 8]"),
        ("A threefold gain", "{k}fold gain", "k == 3"),
        ("It’s 5 µs", "It's {t} μs", "t == 5"),
        ("| a | b |\n|-|-|\n| 5 | 1/2 |", "b {x} {y}", "[x, y] == [5, 0.5]"),
        (r"So $\text{ms}^{2} = 4$", r"\text{{ms}}^{2} = {x}", "x == 4"),
        ("It is ~~48~~ 42 now", "is {x} now", "x == 42"),
        (r"It is $50\%$ full", "is {x}% full", "x == 50"),
        ("| a | b |\n|-|-|\n| 5 | 200 |", "b {x}", "x == 5"),
        ("共有42个", "共有{n}个", "n == 42"),
    ],
)
def test_the_quote_decides_where_a_number_ends(text, quote, expect):
    assert check(text, quote, expect).statuses == ["confirmed"]


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("It is 3.5", "It is {x}."),
        ("It is 3,0000", "It is {x}"),
        ("It is 3²", "It is {x}"),
        ("It is 3 mm", "It is {x} m"),
        ("It is narrow 3", "row {x}"),
        ("DDR3 rows", "{x} rows"),
        ("Row 170 is 3", "70 is {x}"),
        ("It is 3 tenths", "It is {x}"),
        ("It is 3 squared", "It is {x}"),
        ("It is 3 + 1", "It is {x}"),
        ("It is 3 times 2", "It is {x}"),
        ("It is 1 + 3 rows", "{x} rows"),
        ("It is 3%", "It is {x}"),
        ("It is 3 percent", "It is {x}"),
        ("It is 3 and a half", "It is {x}"),
        ("It is $3^4$", "It is {x}"),
        ("It is 3/x", "It is {x}"),
        ("It is 3:1", "It is {x}"),
        ("It is − 3 rows", "{x} rows"),
        ("It is -[3, 3] rows", "{x} rows"),
        ("$2^3$ rows", "{x} rows"),
        ("It is minus 3 degrees", "{x} degrees"),
        ("```\nIt is 3\n```", "It is {x}"),
    ],
)
def test_a_match_never_cuts_a_number_or_a_word(text, quote):
    assert check(text, quote, "x == 3").codes == ["quote-not-found"]


@pytest.mark.parametrize(
    ("written", "expect", "status"),
    [
        ("0.33", "1 / 3 == x", "confirmed"),
        ("0.33", "x == 1 / 3", "confirmed"),
        ("0.330", "1 / 3 == x", "refuted"),
        ("about 4", "7.4 / 2 == x", "confirmed"),
        ("0", "1 / (1e308 * 10) == x", "unchecked"),
        ("2", "floor(0.3 / 0.1) == x", "refuted"),
        ("3", "0.3 // 0.1 == x", "confirmed"),
        ("0", "0.3 % 0.1 == x", "confirmed"),
        ("[110, 2]", "ceil([1.1 * 100, 1.5]) == x", "confirmed"),
        ("3", "int(log(1000, 10)) == x", "confirmed"),
        ("0.3", "0.1 + 0.2 > x", "refuted"),
        ("0.3", "0.1 + 0.2 <= x", "confirmed"),
        ("48", "max(48,000) == x", "unchecked"),
        ("3", "'\\ud800' == x", "unchecked"),
        ("about 16,000", "2**14 == x", "confirmed"),
        ("33.3", "1 / 3 == x / 100", "confirmed"),
        ("33.3", "x / 100 == 1 / 3", "confirmed"),
        ("0.3", "x * GB == 312_000_000", "confirmed"),
        ("33.4", "1 / 3 == x / 100", "refuted"),
        ("1.15", "1234567890 == x * GiB", "confirmed"),
        ("9,007,199,254,740,993", "2**53 + 1 == x", "confirmed"),
        ("9,007,199,254,740,992", "2**53 + 1 == x", "refuted"),
        ("9,007,199,254,740,993", "2.0**53 == x", "refuted"),
        ("9,007,199,254,740,992", "2.0**53 + 1 == x", "refuted"),
        ("[9007199254740992, 2]", "[2**53, 1] + 1 == x", "unchecked"),
        ("200,000,000,000,000,000", "2e17 == x", "confirmed"),
        ("10,000,000,001", "1e10 == x + 0", "refuted"),
        ("[0.09, 0.24, 0.67]", "softmax([1, 2, 3]) == x", "confirmed"),
        ("[2, 2]", "2 == x", "refuted"),
        ("[2, 2]", "[[2, 2]] == x", "refuted"),
    ],
)
def test_equality_at_the_printed_precision(written, expect, status):
    quote = "about {x}" if "about" in written else "is {x}"
    assert check(f"It is {written}", quote, expect).statuses == [status]


@pytest.mark.parametrize(
    ("written", "expect", "rule", "codes"),
    [
        ("0.66", "2 / 3 == x", "cut-off", ["check-inexact"]),
        ("[0.09, 0.24, 0.66]", "softmax([1, 2, 3]) == x", "cut-off", ["check-inexact"]),
        ("4", "7 / 2 == x", "coarse-rounding", ["check-inexact"]),
        ("4", "7 / 200 == x / 100", "coarse-rounding", ["check-inexact"]),
        ("about 0", "0.4 == x", "coarse-rounding", ["check-inexact"]),
        ("16,000", "2**14 == x", "trailing-zeros", ["check-inexact"]),
        ("about 4", "7 / 2 == x", "coarse-rounding", []),
        ("0.1", "1 / 7 == x", "coarse-rounding", []),
        ("3.14159265358979", "pi == x", "too-many-digits", []),
    ],
)
def test_a_loosely_rounded_number_is_unchecked_and_passes_only_if_right_so_far(
    written, expect, rule, codes
):
    run = check(f"It is {written}", "about {x}" if "about" in written else "is {x}", expect)
    assert ([(c.status, c.rule) for c in run.claims], run.codes) == ([("unchecked", rule)], codes)


def test_an_input_lends_no_precision_to_the_result():
    for expect in ("n * 8 == t", "t == n * 8", "n * 8 == t + 0"):
        assert check("1,000 rows take 8,003", "{n} rows take {t}", expect).statuses == ["refuted"]


@pytest.mark.parametrize(
    ("tolerance", "status"),
    [(0.01, "confirmed"), (0.001, "refuted"), ("2%", "confirmed"), ("0.5%", "refuted")],
)
def test_a_stated_tolerance(tolerance, status):
    assert check("is 0.66", "is {x}", "2 / 3 == x", tolerance=tolerance).statuses == [status]


@pytest.mark.parametrize(
    ("text", "expect", "status"),
    [
        ("0.31 is 31.4", "a == b / 100", "refuted"),
        ("0.334 is 33", "a == b / 100", "confirmed"),
        ("1,234,567,890 is 1.15", "a == b * GiB", "confirmed"),
        ("1.5 is 1,540.0", "b * MB == a * GB", "refuted"),
        ("12,300 is 12", "a == b * 1000", "refuted"),
    ],
)
def test_of_two_stated_numbers_the_later_is_the_rounded_one(text, expect, status):
    assert check(text, "{a} is {b}", expect).statuses == [status]


def test_a_tolerance_is_in_the_printed_units():
    for written, status in (("33.4", "confirmed"), ("41.0", "refuted")):
        run = check(f"is {written}%", "is {x}%", "1 / 3 == x / 100", tolerance=0.1)
        assert run.statuses == [status]


def test_nan_confirms_nothing(tmp_path):
    (tmp_path / "own.py").write_text("def f(x):\n    return float('nan')")
    checks = "quote: is {x}\nexpect: not f(x) < x"
    assert Run("It is 3", checks, root=tmp_path, functions="own.py").codes == ["expression-failed"]


def test_the_decimal_comma():
    run = check("[1,5; 2] gibt 3,5", "{v} gibt {t}", "sum(v) == t", decimal_comma=True)
    assert (run.statuses, run.claims[0].detail) == (["confirmed"], "sum(v) is 3,5.")


@pytest.mark.parametrize(
    "expect",
    ["a * b == 42", "t == t and a * b == 42", "a * b + t == 42 + t", "a * b == 42 and t > 0"],
)
def test_a_number_that_does_not_matter_is_an_error(expect):
    run = check("6 by 7 is 42", "{a} by {b} is {t}", expect)
    assert (run.codes, run.statuses) == (["check-cannot-fail"], ["unchecked"])
    assert "cannot fail for t:" in run.diagnostics[0].message


def test_each_number_of_a_vector_must_matter():
    arguments = "[4, 9] starts with 4", "{v} starts with {x}", "v[0] == x"
    assert "for v[1]:" in check(*arguments).diagnostics[0].message
    run = check(*arguments, unused="v[1]")
    assert (run.codes, run.texts(run.claims[0].inputs)) == ([], ["4"])


@pytest.mark.parametrize(
    ("text", "expect"),
    [
        ("[4, 90] gives 90", "max(a) == t"),
        ("[-2, 3] gives [0, 3]", "relu(a) == t"),
        ("0.001 gives 1.00", "1 + a == t"),
        ("5 gives 100", "a < t"),
    ],
)
def test_a_number_with_little_effect_still_matters(text, expect):
    assert check(text, "{a} gives {t}", expect).codes == []


@pytest.mark.parametrize("number", ["61", "sixty-one"])
def test_numbers_typed_a_second_time_confirm_nothing(number):
    run = check(f"It takes {number} bytes", f"takes {number} bytes", "table_bytes(2, 4, 2) == 16")
    assert (run.codes, run.statuses) == (["check-cannot-fail"], ["unchecked"])


def test_a_sentence_without_numbers_can_rest_on_gradcheck():
    lets = {"x": "random_normal(3)", "u": "[1, 0, 2]"}
    expect = "gradcheck(lambda z: softmax(z) @ u, x, %s)"
    for gradient, status in (("softmax_backward(x, u)", "confirmed"), ("x", "refuted")):
        assert check("They agree.", "They agree", expect % gradient, let=lets).statuses == [status]


STEPS = """
    - name: given
      quote: "Start at {start}."
      let: {doubled: start * 2}
    - name: result
      quote: "Doubled: {result}."
      expect: doubled == result
"""


def test_names_come_from_the_nearest_match_before_else_the_first():
    run = Run("Doubled: 6. Start at 3. Start at 5. Doubled: 10.", STEPS)
    assert (run.codes, run.statuses) == ([], ["confirmed", "unchecked", "unchecked", "confirmed"])
    run = Run("Start at 3. Doubled: 6. Start at 5. Doubled: 6.", STEPS)
    assert run.codes == ["claim-refuted"]
    assert run.statuses == ["unchecked", "confirmed", "unchecked", "refuted"]


def test_no_match_shows_the_nearest_text_and_is_the_only_fault():
    run = Run("Other words.\n\nYou start with 3. Doubled: 6.", STEPS)
    assert (run.codes, run.place) == (["quote-not-found"], ("a.checks.yml", 2, 10))
    assert run.diagnostics[0].found == "You start with 3"
    assert run.statuses == ["unchecked"]
    assert Run("Start at 3. Twice that: 6.", STEPS).codes == ["quote-not-found"]


def test_count_notices_a_reworded_copy():
    run = check("It is 3. It was 3.", "It is {x}", "x == 3", count=2)
    assert run.codes == ["quote-count"]


def test_division_by_zero_names_the_claim():
    run = check("6 over 0 is 2", "{a} over {b} is {t}", "a / b == t")
    assert (run.codes, run.statuses) == (["expression-failed"], ["unchecked"])
    assert "“6 over 0 is 2”" in run.diagnostics[0].message


def test_a_fenced_check_reports_places_in_the_lesson():
    text = "It is 3.\n\n> ```check\n> quote: It is {x}\n> expect: 1 + %s == x\n> ```"
    assert Run(text % 2).statuses == ["confirmed"]
    assert Run(text % "nosuch").place == ("a.md", 5, 15)
    assert Run(text % 2, foreign=True).claims == []


def test_figures_can_override_names():
    examples = Run("Start at 3. Doubled: 6. Start at 5. Doubled: 10.", STEPS).examples
    assert [examples.evaluate("doubled", offset) for offset in (5, 40)] == [6, 10]
    assert examples.evaluate("[doubled, k]", 5, {"start": 4, "k": 1}).tolist() == [8, 1]
    assert examples.evaluate("doubled", 5, {"start": 7}) == 14
    with pytest.raises(ContentError) as raised:
        examples.evaluate("dubled", 5)
    assert raised.value.diagnostics[0].hint == "Did you mean doubled?"


def test_a_lesson_without_checks_loads_no_numpy(request):
    code = (
        "import sys; sys.path.insert(0, 'tests'); from lesson_runs import Run;"
        "Run('So 6 × 7 = 42.\\n\\n```pycon\\n>>> 1\\n1\\n```'); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=request.config.rootpath).returncode == 0


def generated(choose, depth):
    if not depth:
        return choose(
            ["a", "v", "m", "t", "0", "2", "-1", "0.5", "inf", "[]", "'s'", "None", "True"]
        )
    forms = ["{} + {}", "{} * {}", "{} / {}", "{} ** {}", "{} @ {}", "-{}", "{}[{}]", "{}[{}:]"]
    forms += [
        "[{}, {}]",
        "[{}]",
        "{} == {}",
        "{} < {}",
        "{} or {}",
        "{}.T",
        "{{{}: {}}}",
        "sum({})",
    ]
    forms += ["[{} for k in {}]", "(lambda k: {})", "{}({})"]
    return (
        "(" + choose(forms).format(*(generated(choose, choose(range(depth))) for _ in "ab")) + ")"
    )


@pytest.mark.parametrize("seed", range(10))
def test_no_expression_crashes_or_goes_without_a_verdict(seed):
    choose = random.Random(seed).choice
    for _ in range(60):
        number = choose(["3", "0", "1e400", "1e-400", "1e308", "−2.5", "1/3"])
        text = (
            f"Take {number}, [1, 2.5] and [[1, 0], [0, 1]] to get 3. {{{{ x | {choose('d,f')} }}}}"
        )
        expect = f"{generated(choose, choose([0, 1, 2]))} == {generated(choose, choose([0, 1]))}"
        lets = {"x": generated(choose, choose([0, 1, 2]))}
        run = check(text, "Take {a}, {v} and {m} to get {t}", expect, let=lets)
        assert run.codes or run.statuses == ["confirmed"] or run.claims[0].kind == "input"


def test_many_checks_are_found_through_the_index():
    text = "\n\n".join(f"So {n} of kind k{n}z make {2 * n}." for n in range(2, 80))
    checks = [
        {"quote": f"{{a}} of kind k{n}z make {{b}}", "expect": "2 * a == b"} for n in range(2, 81)
    ]
    run = Run(text, json.dumps(checks))
    assert (run.codes, run.statuses) == (["quote-not-found"], ["confirmed"] * 78)


def test_the_arrays_that_a_lesson_keeps_are_bounded():
    lets = {f"a{n}": "zeros(1_900_000)" for n in range(9)}
    assert check("It is 3.", "is {x}", "x == 3", let=lets).codes == ["expression-refused"]


def test_matches_times_expressions_is_bounded():
    run = check("It is 3. " * 2000, "It is {x}", ["x == 3"] * 2000)
    assert (run.codes, run.claims) == (["expression-refused"], [])

"""Numbers that are only taken as given are never shown as confirmed."""

import json

import pytest

from lesson_runs import Run

TEXT = "The bus has 16 lanes. Two buses carry 32 bits."
LATER = {"quote": "buses carry {bits} bits", "expect": "2 * n == bits"}


@pytest.mark.parametrize("expect", [[], "n == n", "n > 0", "zeros(20)[n] == 0"])
def test_a_check_that_compares_nothing_only_gives_inputs(expect):
    given = {"name": "given", "quote": "bus has {n} lanes", "expect": expect}
    run = Run(TEXT, json.dumps([given, LATER]))
    claim = run.claims[0]
    assert (run.codes, run.statuses, claim.kind) == ([], ["unchecked", "confirmed"], "input")
    assert (claim.results, run.texts(claim.inputs)) == ((), ["16"])
    assert run.examples.match_counts["given"] == 1


def test_an_input_that_nothing_uses_is_an_error():
    assert Run(TEXT, "quote: bus has {n} lanes").codes == ["check-cannot-fail"]


def test_an_inline_value_does_not_make_a_result_of_a_number():
    checks = "quote: '{a} by {b} is {t}'\nexpect: t == t"
    run = Run("6 by 7 is 48. In all, {{ a + b + t }}.", checks)
    assert (run.codes, run.statuses) == ([], ["unchecked"])


def test_a_sentence_is_not_confirmed_by_comparing_a_thing_with_itself():
    run = Run("They agree.", "quote: They agree\nexpect: exp(1) == exp(1)")
    assert (run.codes, run.statuses) == (["check-cannot-fail"], ["unchecked"])


def test_the_page_and_the_summary_count_only_what_was_recomputed(project):
    project.lesson("a", f"# A\n\n{TEXT}")
    project.lesson("a.checks.yml", json.dumps([{"quote": "bus has {n} lanes"}, LATER]))
    project.build()
    page = project.page("a")
    assert page.count("popovertarget=") == 1
    assert "1 calculation confirmed<" in page
    assert "2 claims (1 confirmed, 1 given)" in project.run("check").stdout


@pytest.mark.parametrize(("drawn", "codes"), [("v", []), ("[1, 2]", ["check-cannot-fail"])])
def test_a_figure_is_a_use(project, drawn, codes):
    project.lesson("a", f"# A\n\nTake [3, 4].\n\n```figure\nbars: {drawn}\nalt: Two bars\n```")
    project.lesson("a.checks.yml", "quote: Take {v}")
    result = project.check("--coverage")
    assert (result.codes, result.claims[0]["status"]) == (codes, "unchecked")
    roles = {number["role"] for number in result.json["coverage"][0]["numbers"]}
    assert roles == {"unchecked" if codes else "input"}

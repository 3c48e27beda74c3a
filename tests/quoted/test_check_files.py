"""Check files as people type them, waivers, and the project's own functions."""

import pytest
import yaml
from jsonschema import validate

from lesson_runs import Run
from lessonpress.checks.claims.quoted import check_files
from lessonpress.model.schemas.validation import load_schema

TEXT = "6 by 7 is 42."
CLEAN = '- name: area\n  quote: "{a} by {b} is {t}"\n  expect: a * b == t\n'


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        f"---\n# Größe\n\n{CLEAN}\n---\n",
        CLEAN.replace("name", "Name").replace("quote", "QUOTE"),
        CLEAN.replace("- ", "  "),
        CLEAN.replace("a * b == t", "[table_bytes(a, b, 1) == t, min(a, b) < t]"),
        CLEAN.replace("a * b == t", "\n    - (lambda p: p * b)(a) == t"),
        CLEAN.replace("{a}", "{ a }").replace("*", "×"),
        CLEAN.replace("name: area", "name: No") + "  unused:\n  let:\n",
        "quote: >\n  {a} by {b}\n  is {t}\nlet:\n  v: [a, b]\nexpect: |\n  prod(v)\n  == t\n",
        "quote: '{a} by {b} is {t}'\nlet:\n- p: a * b\n- q: p\nexpect: [q == t]\ncount: '1'",
    ],
)
def test_variants_give_the_same_result(typed):
    run = Run(TEXT, typed.encode())
    assert (run.codes, run.statuses) == ([], ["confirmed"])


@pytest.mark.parametrize(
    ("typed", "code", "line", "column", "words"),
    [
        (CLEAN.replace("expect", "expcet"), "check-invalid", 3, 3, "Did you mean expect?"),
        (CLEAN.replace("quote", "qoute"), "check-invalid", 2, 3, "Did you mean quote?"),
        (CLEAN + "  expect: t > 0\n", "yaml-invalid", 4, 3, "twice"),
        (CLEAN + "  Expect: t > 0\n", "check-invalid", 4, 3, "twice"),
        (CLEAN + "  count: twice\n", "check-invalid", 4, 10, "whole number"),
        (CLEAN + "  tolerance: -1\n", "check-invalid", 4, 14, "0.01"),
        (CLEAN + "  unused: [tt]\n", "check-invalid", 4, 12, "Did you mean t?"),
        (CLEAN + "  let: a * b\n", "check-invalid", 4, 8, "name: expression"),
        (CLEAN + "  let: {a: 1}\n", "check-invalid", 4, 9, "given twice"),
        (CLEAN + CLEAN, "check-invalid", 5, 10, "Two checks"),
        (CLEAN + "- area\n", "check-invalid", 4, 3, "not a check"),
        (CLEAN.replace("{b}", "{in}"), "check-invalid", 2, 10, "keywords"),
        (CLEAN.replace('"', ""), "yaml-invalid", 2, 14, "Put quotes around"),
        (CLEAN.replace("area", "é𝔼").replace("* b", "* bb"), "expression-invalid", 3, 15, "b?"),
        (CLEAN.replace("== t", "+ t"), "expression-invalid", 3, 11, "computed == slot"),
        ("- name: a\n  expect: 1 == 1\n", "check-invalid", 1, 3, "no quote"),
        (CLEAN + "  let:\n    size:\n", "check-invalid", 5, 10, "missing"),
        (CLEAN.replace("a * b", "size"), "expression-invalid", 3, 11, "size is a function"),
        (f"```yaml\n{CLEAN}```", "yaml-invalid", 1, 1, "Delete the ```"),
        ("- quote: {a}\n", "check-invalid", 1, 10, "YAML reads keys and values"),
        ("- quote: 'by {...} {a}'\n", "check-invalid", 1, 10, "around each gap"),
        ("- quote: '{...} by {a}'\n", "check-invalid", 1, 10, "around each gap"),
        ("- quote: '{a} {...} is'\n", "check-invalid", 1, 10, "around each gap"),
        ("- quote: '{a}'\n", "check-invalid", 1, 10, "beside"),
    ],
)
def test_one_fault_is_reported_once_at_its_place(typed, code, line, column, words):
    run = Run(TEXT, typed.encode())
    assert (run.codes, run.place) == ([code], ("a.checks.yml", line, column))
    assert words in run.diagnostics[0].message + run.diagnostics[0].hint


def test_an_alias_bomb_is_refused():
    levels = [f"- &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    assert Run(TEXT, "\n".join(["- &a0 x", *levels])).codes == ["yaml-invalid"]


def test_the_editor_schema_has_the_keys_that_are_read():
    schema = load_schema("checks")
    assert tuple(schema["$defs"]["QuotedCheck"]["properties"]) == check_files.CHECK_KEYS
    assert tuple(schema["$defs"]["Waiver"]["properties"]) == check_files.WAIVER_KEYS
    validate(yaml.safe_load(CLEAN), schema)


@pytest.mark.parametrize("label", ["area", "6 by 7 is 48"])
def test_a_waived_claim_stays_refuted_and_carries_its_reason(label):
    run = Run("6 by 7 is 48.", f"{CLEAN}- waive: {label}\n  reason: A misprint.", foreign=True)
    assert (run.codes, run.statuses, run.claims[0].waiver) == ([], ["refuted"], "A misprint.")


def test_waivers_that_cannot_apply_are_reported():
    waiver = "- waive: area\n  reason: A misprint.\n"
    assert Run(TEXT, CLEAN + waiver, foreign=True).codes == ["waiver-unused"]
    assert Run("6 by 7 is 48.", CLEAN + waiver).codes == ["claim-refuted", "waiver-refused"]
    run = Run("6 by 7 is 48.", CLEAN + "- waive: area\n", foreign=True)
    assert run.codes == ["check-invalid", "claim-refuted"]


def with_functions(root):
    return Run(TEXT, CLEAN.replace("a * b", "area(a, b)"), root=root, functions="lib/shapes.py")


def test_project_functions_follow_the_files_that_they_read(tmp_path, capsys):
    (lib := tmp_path / "lib").mkdir()
    (lib / "shapes.py").write_text(
        "from pathlib import Path\nfrom shape_helpers import times\n"
        "def area(a, b):\n    print('noise')\n"
        "    return times(a, b) + int(Path(__file__).with_name('extra.txt').read_text())\n"
    )
    (lib / "shape_helpers.py").write_text("def times(a, b): return a * b")
    (lib / "extra.txt").write_text("0")
    run = with_functions(tmp_path)
    assert (run.statuses, capsys.readouterr().out) == (["confirmed"], "")
    assert sorted(run.examples.inputs) == sorted(lib.glob("*.py"))
    (lib / "shape_helpers.py").write_text("def times(a, b): return a  + b")
    assert with_functions(tmp_path).statuses == ["refuted"]


@pytest.mark.parametrize(
    ("source", "code", "place"),
    [
        (None, "functions-invalid", ("lib/shapes.py", 1)),
        ("\ndef area(:", "functions-invalid", ("lib/shapes.py", 2)),
        ("\n\nraise SystemExit(3)", "functions-invalid", ("lib/shapes.py", 3)),
        ("def area(a, b): raise RuntimeError('no')", "expression-failed", ("a.checks.yml", 3)),
        ("from os import system as area", "expression-refused", ("a.checks.yml", 3)),
    ],
)
def test_faults_in_project_functions(tmp_path, source, code, place):
    if source:
        (tmp_path / "lib").mkdir()
        (tmp_path / "lib/shapes.py").write_text(source)
    run = with_functions(tmp_path)
    assert (run.codes, run.place[:2], run.statuses) == ([code], place, ["unchecked"])

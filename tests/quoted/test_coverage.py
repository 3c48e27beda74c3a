"""Which stated numbers something checks."""

from textwrap import dedent

from lesson_runs import Run
from lessonpress.checks.claims.coverage import measure_coverage

TEXT = """
    In 2017, v1.2.3 of GPT-2 used float32 for one $x^2$ (Figure 3, 2025-03-01).

    Six trays of 7 hold 42 on shelf 17, which is {{ t * 2 }} in [2, 5] racks.
"""
CHECK = "quote: '{n} trays of {k} hold {t} on shelf {id}'\nunused: id\nexpect: n * k == t"


def coverage_of(text):
    run = Run(text, CHECK)
    return measure_coverage(run.document, run.examples.claims)


def test_numbers_get_roles_and_labels_are_not_numbers():
    assert [(number.text, number.role) for number in coverage_of(TEXT).numbers] == [
        ("Six", "input"),
        ("7", "input"),
        ("42", "confirmed"),
        ("17", "unchecked"),
        ("84", "confirmed"),
        ("2", "unchecked"),
        ("5", "unchecked"),
    ]


def test_pointing_words_and_coefficients_are_no_quantities():
    text = r"The two agree on $2\pi r$, $4d$ and $5 \times n$. It has two parts, of 3kB and 6s."
    assert [number.text for number in coverage_of(text).numbers] == ["5", "two", "3", "6"]


def test_a_refuted_claim_covers_nothing():
    assert coverage_of("Six trays of 7 hold 48 on shelf 17.").percent == 0


def test_the_command_lists_numbers_even_after_a_cached_check(project):
    project.lesson("a", TEXT)
    project.lesson("a.checks.yml", CHECK)
    assert "coverage" not in project.check().json
    text = project.run("check", "--coverage").stdout
    assert "content/lessons/a.md: 57% covered (2 confirmed, 2 inputs, 3 unchecked)" in text
    assert "unchecked at 4:33: 17" in text
    [entry] = project.check("--coverage", "content/lessons/a.md").json["coverage"]
    assert entry["numbers"][3] == {"line": 4, "column": 33, "text": "17", "role": "unchecked"}


def test_the_threshold(project):
    project.lesson("a", f"# A\n{dedent(TEXT)}")
    project.lesson("a.checks.yml", CHECK)
    project.lesson("b", "---\ndraft: true\n---\n# B\n\nIt has 5 parts.")
    assert project.check("--min-coverage", 57).status == 0
    result = project.check("--min-coverage", 58)
    assert (result.status, result.codes, result.diagnostics[0]["line"]) == (1, ["coverage-low"], 5)

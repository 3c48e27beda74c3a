"""Which stated numbers something checks."""

from textwrap import dedent

from lesson_runs import Run
from lessonpress.checks.claims.coverage import measure_coverage
from projects import Project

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


def test_names_and_references_are_not_counted(tmp_path):
    left_out = """\
        ## 3.2 Sizes

        LLaMA 3-70B, Llama 2 7B, Mixtral-8x7B and llama-3-8b ran on H100/200 with CUDA 12.4,
        PCIe 5 and Python 3.11. See § 4.1, sections 2 and 3, Fig. 7, issue #512 and page 12.
        ZeRO stage 2 came in 2020, on March 3, 2021 or 2023-05
        and rank 0 has used Ubuntu 22.04 since the 1990s.
        By Equation (4), layers 0-3 go to cuda:1 under 1F1B.
        """
    counted = """\
        Buy 11 cards. The GPU 13 GB limit holds for 2000 steps. NVLink 900 GB/s costs $1999, and
        each node 17 times more. At 2010 MB, Anna 19 apples and a layer 21 units wide give 23.
        """
    project = Project(tmp_path)
    project.lesson("a", f"# Names\n\n{dedent(left_out)}\n{dedent(counted)}")
    [lesson] = project.check("--coverage").json["coverage"]
    assert " ".join(n["text"] for n in lesson["numbers"]) == "11 13 2000 900 1999 17 2010 19 21 23"

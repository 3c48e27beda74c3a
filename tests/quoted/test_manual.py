"""The manual's examples run, and it lists every function."""

import inspect
import re
from pathlib import Path

import pytest

from lesson_runs import Run
from lessonpress import core
from lessonpress.numeric.array_functions import FUNCTIONS
from lessonpress.numeric.evaluator import CONSTANTS
from projects import Project

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def foreign_record(tmp_path):
    """The record that another site would publish, with its faults silenced there."""

    def make(text):
        other = Project(tmp_path / "other")
        other.configure(site_url="https://example.com/")
        other.lesson("theirs", f"---\nsilence: [claim-refuted, tex-invalid]\n---\n{text}")
        other.build()
        return other.read("agents/publications/theirs.json")

    return make


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "count"), [("quoted-checks", 3), ("core", 1), ("computed-content", 2)]
)
def test_examples_are_confirmed(name, count, tmp_path):
    lessons = re.findall(r"^````markdown\n(.*?)^````", page(name), re.S | re.M)
    assert len(lessons) == count
    for lesson in lessons:
        run = Run(lesson, root=tmp_path, run_python=True)
        assert run.claims
        assert not run.diagnostics
        assert all(claim.status == "confirmed" or claim.kind == "input" for claim in run.claims)


def test_the_waivers_publish_a_faulty_record_and_show_their_reasons(project, foreign_record):
    [waivers] = re.findall(r"```yaml\n(- waive.*?)```", page("quoted-checks"), re.S)
    project.lesson(
        "theirs.json", foreign_record("# T\n\nSo 6 × 7 = 48, $\\alpha$ and $x\\nosuch$.")
    )
    assert len(project.check().codes) == 2
    project.lesson("theirs.checks.yml", waivers + "- waive: '\\alpha'\n  reason: It is fine.")
    result = project.build()
    assert (result.codes, result.claims[0]["status"]) == (["waiver-unused"], "refuted")
    assert "A misprint for 42" in project.page("theirs")
    assert "A macro of the publisher" in project.page("theirs")


def test_the_table_of_formats():
    rows = re.findall(
        r"^\|(?: `(.*)`)? \| `(.*)` \| ([\d\[].*) \|$", page("computed-content"), re.M
    )
    assert len(rows) == 9
    for spec, value, shown in rows:
        assert Run(f"{{{{ {value} | {spec} }}}}").document.placeholders[0].content == shown


def test_every_function_is_listed():
    listed = set(
        re.findall(
            r"[\w∞]+", page("quoted-checks").partition("| Constants")[2].partition("\n\n")[0]
        )
    )
    assert {*FUNCTIONS, *CONSTANTS} - listed <= set(core.__all__)
    signatures = dict(re.findall(r"^\| `(\w+)\((.*?)\)` \|", page("core"), re.M))
    assert signatures.keys() == set(core.__all__)
    for name, parameters in signatures.items():
        names = [parameter.partition("=")[0] for parameter in parameters.split(", ")]
        assert names == list(inspect.signature(getattr(core, name)).parameters)

"""One fault, in each format."""

import os
import pty
import subprocess
from xml.etree import ElementTree

import pytest

from lessonpress.base.diagnostic_text import describe
from lessonpress.base.diagnostics import Diagnostic
from lessonpress.base.sources import Source
from projects import PROGRAMS, run


@pytest.fixture
def faulty(project):
    project.lesson("good", "# Good\n\n2 + 2 = 4")
    project.lesson("a,b", "# Bad\n\n\x1b[2J 50% of it: 6 × 7 = 48\n")
    return project


def test_text(faulty):
    result = faulty.run("check")
    lines = result.stdout.split("\n")
    assert result.status == 1
    assert lines[0].startswith("content/lessons/a,b.md:3:")
    assert "error[claim-refuted]" in lines[0]
    assert lines[1][lines[2].index("^") :].startswith(("6 × 7", "48"))
    assert lines[3:5] == ["  expected: 42", "  found: 48"]
    assert "\x1b" not in result.stdout
    assert "2 lessons, 2 claims (1 confirmed, 1 refuted): 1 error, 0 warnings." in lines


def test_json(faulty):
    report = faulty.check().json
    assert report["ok"] is False
    assert [(c["path"], c["line"], c["text"], c["status"]) for c in report["claims"]] == [
        ("content/lessons/a,b.md", 3, "6 × 7 = 48", "refuted"),
        ("content/lessons/good.md", 3, "2 + 2 = 4", "confirmed"),
    ]


def test_github_paths_start_at_the_working_folder(faulty):
    result = run("check", "-f", "course/mkdocs.yml", "--format", "github", cwd=faulty.root.parent)
    assert result.stdout.startswith("::error file=course/content/lessons/a%2Cb.md,line=3,col=")
    assert len(result.stdout.splitlines()) == 2


def test_sarif(faulty):
    [sarif] = faulty.run("check", "--format", "sarif").json["runs"]
    [found] = sarif["results"]
    assert (found["ruleId"], found["level"]) == ("claim-refuted", "error")
    assert found["locations"][0]["physicalLocation"]["region"]["startLine"] == 3


def test_a_range_and_a_fix_reach_every_format(project):
    project.lesson("a", "# A\n\n##\xa0Part\n")
    span = {"line": 3, "column": 3, "endLine": 3, "endColumn": 4}
    [fault] = project.check().diagnostics
    assert fault.items() >= span.items() and fault["fix"].items() >= (span | {"text": " "}).items()
    assert f"  fix: {fault['fix']['title']}" in project.run("check").stdout
    assert "line=3,col=3,endColumn=3," in project.run("check", "--format", "github").stdout
    [found] = project.run("check", "--format", "sarif").json["runs"][0]["results"]
    region = {"startLine": 3, "startColumn": 3, "endLine": 3, "endColumn": 4}
    assert found["locations"][0]["physicalLocation"]["region"] == region
    [replacement] = found["fixes"][0]["artifactChanges"][0]["replacements"]
    assert replacement == {"deletedRegion": region, "insertedContent": {"text": " "}}


@pytest.mark.parametrize(("end", "carets"), [(5, "^^^^"), (11, "^^^^^^^")])
def test_a_range_is_underlined_as_wide_as_it_shows(end, carets):
    source = Source("a.md", "ab 三个 cd\nef")
    fault = Diagnostic("code", source.place(3).up_to(source.place(end)), "Message.", "Hint.")
    assert describe(fault).split("\n")[2] == f"  |    {carets}"


def test_junit(faulty):
    suite = ElementTree.fromstring(faulty.run("check", "--format", "junit").stdout)[0]
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert suite.find("testcase/failure").get("type") == "claim-refuted"


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(faulty, no_color, coloured):
    reader, terminal = pty.openpty()
    environment = os.environ | {"NO_COLOR": no_color}
    subprocess.run(
        [PROGRAMS / "lessonpress", "check"], cwd=faulty.root, stdout=terminal, env=environment
    )
    assert (b"\x1b[31m" in os.read(reader, 9999)) == coloured


def test_any_markdown_can_be_checked_with_no_project(tmp_path):
    (tmp_path / "notes.md").write_text("From 10 we get 6.")
    (tmp_path / "notes.checks.yml").write_text(
        "- name: h\n  quote: From {a} we get {b}\n  expect: a/2 == b"
    )
    for path in ("notes.md", "notes.checks.yml", "."):
        assert run("check", path, "--format", "json", cwd=tmp_path).codes == ["claim-refuted"]
    assert sorted(os.listdir(tmp_path)) == ["notes.checks.yml", "notes.md"]


@pytest.mark.parametrize(
    "call", [("check",), ("build",), ("check", "no.md"), ("biuld",), ("new", "?")]
)
def test_a_wrong_call_exits_2(tmp_path, call):
    assert run(*call, cwd=tmp_path).status == 2

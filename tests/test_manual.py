"""The manual's examples run, its links resolve, and it leaves nothing out."""

import ast
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import lessonpress
from lessonpress.base.messages import catalogue
from lessonpress.base.resources import PACKAGE
from lessonpress.cli import MODULES
from lessonpress.model.settings import Options
from lessonpress.readers.front_matter import KINDS
from projects import run

ROOT = Path(__file__).parent.parent
NOT_CODES = {
    *("content-hidden", "content-visible", "date-modified", "figure-md", "link-type"),
    *("no-execute", "skip-execution", "source-hidden"),
    *("catalogue-page", "front-matter", "lesson-data"),
    *("no-cache", "site-packages", "source-file"),
}
FENCE = re.compile(r"^(`{3,})(\w+)\n(.*?)^\1$", re.DOTALL | re.MULTILINE)


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(name, language):
    return [text for _, found, text in FENCE.findall(page(name)) if found == language]


def test_the_tutorial(tmp_path):
    folder, lesson, output = tmp_path, tmp_path / "my-course/content/lessons/download-time.md", ""
    for _, language, text in FENCE.findall(page("tutorial.md")):
        if language == "markdown":
            lesson.write_text(text if text[:3] == "---" else f"{lesson.read_text()}\n{text}")
        elif language == "text":
            assert all(line in output for line in text.splitlines())
            lesson.write_text(lesson.read_text().replace("7,327,800", "7,372,800"))
        elif language == "sh":
            for line in text.splitlines():
                program, *arguments = shlex.split(line, comments=True)
                if program == "cd":
                    folder /= arguments[0]
                    continue
                result = run(*arguments, cwd=folder)
                output = result.stdout
                assert result.status == line.endswith("# fails"), output
    assert 'type="radio"' in (folder / "public/learn/download-time/index.html").read_text("utf-8")


@pytest.fixture
def starter(tmp_path):
    run("init", cwd=tmp_path)
    return tmp_path


def test_the_python_example(starter):
    [script] = blocks("commands.md", "python")
    done = subprocess.run([sys.executable, "-c", script], cwd=starter, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(b"The size of an image ")


def test_the_configuration_examples(starter):
    smallest, options = blocks("configuration.md", "yaml")
    for config in (smallest, smallest.partition("plugins:")[0] + options):
        (starter / "mkdocs.yml").write_text(config)
        assert run("build", "--strict", cwd=starter).status == 0
    assert (starter / "public/units/picture-size/index.html").exists()


def test_links_and_anchors_resolve():
    report = lessonpress.check([ROOT / "docs", *ROOT.glob("*.md")])
    assert [d for d in report.diagnostics if d.code in ("link-dead", "anchor-dead")] == []


def test_every_option_key_and_command_is_described():
    for name, words in (
        ("configuration.md", Options.__struct_fields__),
        ("records.md", KINDS),
        ("commands.md", MODULES),
    ):
        assert [word for word in words if f"`{word}" not in page(name)] == []


def test_every_code_has_an_entry_and_every_entry_a_code():
    documented = {
        code
        for file in (ROOT / "docs/diagnostics").iterdir()
        for cell in re.findall(r"^\| (`.*?) \|", file.read_text("utf-8"), re.MULTILINE)
        for code in re.findall(r"`([a-z-]+)`", cell)
    }
    nodes = [n for file in PACKAGE.rglob("*.py") for n in ast.walk(ast.parse(file.read_bytes()))]
    strings = {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
    families = {code.partition("-")[0] for code in documented}
    like_codes = {s for s in strings if re.fullmatch(r"[a-z]+(-[a-z]+)+", s)}
    passed_first = {
        n.args[0].value
        for n in nodes
        if isinstance(n, ast.Call) and n.args and isinstance(n.args[0], ast.Constant)
        if re.search(r"(?i)diagnostic|slip|fault", ast.unparse(n.func))
    }
    emitted = {s for s in like_codes if s in passed_first or s.partition("-")[0] in families}
    reasons = {key.removeprefix("claim.") for key in catalogue()}
    assert sorted(emitted - documented - reasons - NOT_CODES) == []
    assert sorted(documented - strings) == []

import json
import subprocess

from projects import PROGRAMS, Project

CODE = b"# Code\n\n```python run\nassert 6 * 7 == 48\n```\n"


def piped(folder, data, *arguments):
    command = [PROGRAMS / "lessonpress", "check", "-", "--format", "json", *arguments]
    done = subprocess.run(command, cwd=folder, input=data, capture_output=True)
    found = json.loads(done.stdout)["diagnostics"] if done.stdout else []
    return done.returncode, [(d["path"], d["line"], d["code"]) for d in found]


def test_text_is_checked_with_no_project(tmp_path):
    text = "\ufeff# Sums\r\n\r\nSo 6 × 7 = 48. See [more](elsewhere.md).\r\n".encode()
    assert piped(tmp_path, text) == (1, [("<stdin>", 3, "claim-refuted")])
    assert piped(tmp_path, b"\xff") == (1, [("<stdin>", 1, "file-encoding")])
    assert piped(tmp_path, b"a" * 2**24 + b"a") == (1, [("<stdin>", 1, "file-too-large")])
    assert piped(tmp_path, text, "other.md") == (2, [])
    assert list(tmp_path.iterdir()) == []


def test_only_named_text_gets_its_check_file_and_runs_python(tmp_path):
    project, path = Project(tmp_path), "content/lessons/a.md"
    project.configure("run_python: true")
    project.write(
        "content/lessons/a.checks.yml", "- quote: 'Bumped {a} is {b}'\n  expect: 2*a == b"
    )
    text = CODE + b"\nBumped 3 is 9.\n"
    assert piped(tmp_path, CODE) == (0, [])
    assert piped(tmp_path, text, "--stdin-filename", path) == (
        1,
        [(path, 4, "claim-refuted"), (path, 7, "claim-refuted")],
    )

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import rfc8785
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonpress.model.hashes import canonical_json
from projects import run
from publishers import as_bytes

MANUAL = (Path(__file__).parents[2] / "docs/agents.md").read_text("utf-8")
NODE = shutil.which("node")


def test_the_vectors_of_rfc_8785(shared):
    inputs = sorted((shared / "corpora/rfc8785/input").iterdir())
    assert len(inputs) == 6
    for file in inputs:
        expected = (file.parents[1] / "output" / file.name).read_bytes()
        assert canonical_json(json.loads(file.read_bytes())) == expected


def test_numbers_are_spelt_and_keys_are_sorted_as_in_javascript():
    assert canonical_json(json.loads('{"w":1.0,"e":1e-7}')) == b'{"e":1e-7,"w":1}'
    assert canonical_json({"ﬁ": 1, "𝔼": 2}).decode() == '{"𝔼":2,"ﬁ":1}'


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers(-(2**53) + 1, 2**53 - 1) | st.text(),
        lambda inner: (
            st.lists(inner) | st.dictionaries(st.text(st.characters(codec="ascii")), inner)
        ),
        max_leaves=10,
    )
)
def test_the_quick_path_agrees_with_the_library(value):
    assert canonical_json(value) == rfc8785.dumps(value)


def test_content_that_gained_crlf_is_a_hash_error_that_says_so(course, tmp_path):
    record = course.record("tables")
    record["content"] = record["content"].replace("\n", "\r\n")
    (tmp_path / "a.json").write_bytes(as_bytes(record))
    result = run("check", "a.json", "--format", "json", cwd=tmp_path)
    [fault] = (d for d in result.diagnostics if d["code"] == "content-hash-mismatch")
    assert result.status == 1
    assert "line ends" in fault["message"]


@pytest.mark.parametrize(
    ("language", "program", "name"),
    [
        ("python", sys.executable, "verify.py"),
        pytest.param(
            "javascript",
            NODE,
            "verify.mjs",
            marks=pytest.mark.skipif(not NODE, reason="needs node"),
        ),
    ],
)
def test_the_manuals_programs_verify_a_record(course, tmp_path, language, program, name):
    [source] = re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)
    (tmp_path / name).write_text(source, "utf-8")

    def verify(record):
        (tmp_path / "record.json").write_bytes(as_bytes(record))
        command = [program, name, "record.json"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    record = course.record("tables")
    assert max(record["content"]) > "\uffff"
    done = verify(record)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("## Lookup\n")
    for changed in (record | {"title": "Other"}, course.record("guest")):
        done = verify(changed)
        assert (done.returncode, "Not verified" in done.stderr) == (1, True)

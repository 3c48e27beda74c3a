"""The lock pins what is computed for readers. Version 0.1.0 wrote the stored project's lock."""

import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).with_name("locked_by_0.1.0")


@pytest.fixture
def stored(project):
    shutil.copytree(STORED, project.root, dirs_exist_ok=True)
    return project


@pytest.fixture
def locked(stored):
    assert stored.run("lock").status == 0
    return stored


def edit(project, path, old, new):
    text = (project.root / path).read_text("utf-8")
    assert old in text
    project.write(path, text.replace(old, new))


def changed(project):
    faults = project.check("--locked").diagnostics
    assert {fault["code"] for fault in faults} <= {"lock-content-changed"}
    return sorted(Path(fault["path"]).stem for fault in faults)


def test_an_old_lock_passes_until_lock_upgrades_it_with_no_new_version(stored):
    result = stored.check("--locked", "--strict")
    assert (result.status, result.codes) == (0, ["lock-values-unpinned"])
    assert stored.run("lock").status == 0
    assert stored.check("--locked", "--strict").codes == []
    assert (stored.root / "lessons.lock").read_text().count('"computed"') == 4


def test_an_old_lock_still_guards_the_text(stored):
    edit(stored, "content/lessons/dose.md", "20 kg", "30 kg")
    assert "lock-content-changed" in stored.check().codes


def test_a_changed_value_formula_or_input_needs_a_new_version(locked):
    edit(locked, "content/lessons/dose.md", "kg * 5", "kg * 50")
    edit(locked, "content/lessons/chart.md", "side ** 2", "side ** 3")
    locked.write("content/lessons/data/count.txt", "4\n")
    assert changed(locked) == ["chart", "dose", "output"]
    assert locked.run("lock").status == 1
    for name in ("chart", "dose", "output"):
        file = locked.root / f"content/lessons/{name}.md"
        file.write_text(f"---\nversion: 1.1.0\n---\n{file.read_text()}")
    assert locked.check("--locked").codes == ["lock-incomplete"] * 3
    assert locked.run("lock").status == 0


@pytest.mark.parametrize(("file", "old"), [("own.py", "count * RATE"), ("rates.py", "2")])
def test_functions_are_pinned_only_where_a_published_value_rests_on_them(locked, file, old):
    edit(locked, file, old, f"{old} + 0")
    assert changed(locked) == ["price"]


def test_what_readers_do_not_get_changes_nothing(locked):
    """The block prints its process ID, so its output differs too."""
    edit(locked, "mkdocs.yml", "example.org/course", "other.example")
    edit(locked, "content/lessons/dose.md", "kg * 5", "5 * kg")
    edit(locked, "content/lessons/chart.md", "side ** 2", "side**2")
    edit(locked, "own.py", "\n", "\r\n")
    locked.write("content/lessons/data/.DS_Store", "")
    assert changed(locked) == []

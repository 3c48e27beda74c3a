"""Same input, same bytes: whatever the machine, the workers or the cache."""

import shutil
import subprocess
import sys

import pytest

from projects import Project


def fill(project, options="workers: 1"):
    project.configure(options)
    project.write("content/index.md", "# Home\n\n[One](lessons/n1.md)")
    for n in range(6):
        project.lesson(
            f"n{n}",
            f"---\ntopic: T{n % 2}\n---\n# Lesson {n} é\n\n## Sum\n\n{n} + 10 = {n + 10}, $x^{n}$, "
            f"[next](n{(n + 1) % 6}.md#sum).\n",
        )
    return project


@pytest.fixture(scope="module")
def cold(tmp_path_factory):
    project = fill(Project(tmp_path_factory.mktemp("cold")))
    project.build()
    return project.files()


def test_path_zone_locale_seed_and_workers_change_nothing(tmp_path, cold):
    project = fill(Project(tmp_path / "another place é"), "workers: 3")
    project.build(env={"TZ": "Pacific/Kiritimati", "LC_ALL": "C", "PYTHONHASHSEED": "7"})
    assert project.files() == cold


def test_workers_can_be_spawned(project, cold):
    fill(project, "workers: 2")
    script = "import multiprocessing as m, lessonpress; m.set_start_method('spawn'); "
    script += "assert lessonpress.build().ok"
    subprocess.run([sys.executable, "-c", script], cwd=project.root, check=True)
    assert project.files() == cold


def test_a_cached_build_equals_a_cold_one_after_each_kind_of_change(project, tmp_path):
    fill(project).build()
    lessons = project.root / "content/lessons"

    def edit(name, old, new):
        (lessons / name).write_text((lessons / name).read_text().replace(old, new))

    changes = [
        lambda: edit("n2.md", "## Sum", "More.\n\n## Sum"),
        lambda: edit("n2.md", "# Lesson", "# Renamed"),
        lambda: edit("n1.md", "topic:", "slug: one\ntopic:"),
        lambda: project.lesson("added", "# Added"),
        (lessons / "added.md").unlink,
        lambda: project.write("content/index.md", "# Other home"),
        lambda: project.configure("search: false", site_url="https://example.net/"),
    ]
    for number, change in enumerate(changes):
        change()
        project.build()
        fresh = Project(tmp_path / f"fresh{number}")
        ignored = shutil.ignore_patterns(".cache", "public")
        shutil.copytree(project.root, fresh.root, ignore=ignored, dirs_exist_ok=True)
        fresh.build()
        assert project.files() == fresh.files(), number


def test_an_unchanged_build_writes_nothing_and_reports_the_same(project):
    fill(project).lesson("warned", "---\nflavour: x\n---\n# W")
    first = project.build()
    before = project.site.stat().st_ino
    assert project.build().json == first.json
    assert project.site.stat().st_ino == before
    assert project.try_build("--strict").status == 1


@pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda data: data.replace(b"10", b"99")])
def test_a_corrupt_cache_is_rebuilt(project, cold, spoil):
    fill(project).build()
    for file in (project.root / ".cache").rglob("*"):
        if file.is_file():
            file.write_bytes(spoil(file.read_bytes()))
    project.build()
    assert project.files() == cold


def test_damage_to_the_site_and_lost_bundles_are_mended(project, cold):
    fill(project).build()
    shutil.rmtree(project.root / ".cache/lessonpress/bundles")
    (project.site / "learn/n1/index.html").write_text("changed")
    (project.site / "404.html").unlink()
    project.build()
    assert project.files() == cold

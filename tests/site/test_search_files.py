import json
import shutil

from courses import large_course, small_course


def test_merged_indexes_repeat_byte_for_byte_and_share_one_engine(project):
    project.configure("search: true")
    large_course(project, 160, topics=4)
    project.build()
    files = project.files()
    assert json.loads(files["pagefind/indexes.json"]) == ["0/", "1/"]
    code = [p for p in files if p.count("/") == 2 and p.endswith(("pagefind.js", ".pagefind"))]
    assert sorted(code) == ["pagefind/0/pagefind.js", "pagefind/0/wasm.en.pagefind"]
    shutil.rmtree(project.site)
    shutil.rmtree(project.root / ".cache")
    project.build(env={"PYTHONHASHSEED": "1"})
    assert project.files() == files


def test_nothing_of_search_is_published_when_it_is_off(project):
    small_course(project)
    project.build()
    assert not [p for p in project.files() if "search" in p or "pagefind" in p or "lunr" in p]
    assert "search.js" not in project.page("flour")
    assert not [path for path in project.files() if path.endswith(".map")]


def test_a_site_without_a_word_still_builds(project):
    project.configure("search: true")
    project.write("content/index.md", "")
    project.build()
    assert not [path for path in project.files() if path.startswith("pagefind/0/")]

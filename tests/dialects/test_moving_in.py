"""What a course brings along: its file names, its front matter, and its real chapters."""

import json
import re
import shutil
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

import pytest
from jsonschema import Draft202012Validator

from dialects.built_pages import PNG, Page, faults
from lessonpress.base.resources import SCHEMAS

COURSES = Path(__file__).parents[3] / "shared" / "corpora" / "courses"
LEFTOVER = re.compile(
    r":::|\{[#.%{]|\{[a-z-]+\}|\+\+\+|#\||@(?:sec|fig)-|\]\(|\$\$|\\begin|</?[a-z]+>|!!!|\*\*\w"
)


def test_files_that_are_not_read_are_named_unless_a_lesson_uses_them(project):
    project.lesson("a", "# A\n\n[The source](used.tex)")
    for name in ("b.rst", "c.Rmd", "d.mdx", "used.tex", "data.csv"):
        project.lesson(name, "Text")
    assert faults(project.check()) == [("file-not-read", n, 1) for n in ("b.rst", "c.Rmd", "d.mdx")]


def test_lessons_called_readme_are_named_by_their_folders_where_they_would_clash(project):
    project.lesson("one/README.md", "# One")
    project.build()
    assert project.record("README")["title"] == "One"
    project.lesson("two/README.md", "# Two\n\n[Back](../one/README.md)")
    project.build("--strict")
    assert Page(project, "two").links["Back"] == "../../learn/one/"


def test_front_matter_faults_name_their_cause(project):
    project.lesson("a", "---\ntoc: true\n---\n# A")
    project.lesson("b", "---\ntitle: B\ntopic:Start\nversion: 1\n---\n# B")
    project.lesson("c.qmd", "---\ndrafts: true\n---\n# C")
    toc, space, draft = project.check().diagnostics
    assert (toc["severity"], "Did you mean" in toc["hint"]) == ("warning", False)
    assert (space["line"], space["column"], space["message"]) == (
        3,
        7,
        "A space is missing after topic:",
    )
    assert (draft["severity"], draft["hint"]) == ("error", "Did you mean draft?")


def test_the_schema_takes_the_spellings_that_check_takes():
    schema = Draft202012Validator(json.loads((SCHEMAS / "front-matter.schema.json").read_text()))
    keys = {"licence": "MIT", "authors": ["A", {"name": "B"}], "revision_date": "2024-01-02"}
    assert schema.is_valid(keys | {"Published-Date": "2024-01-02", "kernelspec": {}})
    assert not schema.is_valid({"licence": ["MIT"]})
    assert not schema.is_valid({"titel": "A"})


def test_links_reach_an_alias_and_a_heading_whose_accents_are_encoded_otherwise(project):
    composed, apart = "café", normalize("NFD", "café")
    project.lesson(
        "a", f"---\naliases: [old]\n---\n# A\n\n## {apart}\n\n## {composed}s\n\n[own](#{apart}s)"
    )
    project.lesson("b", f"# B\n\n[x](a.md#{composed}) [y](a.md#{apart}s) [z](old.md)")
    project.build("--strict")
    links, ids = (
        Page(project, "b").links | Page(project, "a").links,
        {node.id for node in Page(project, "a").root.css("[id]")},
    )
    assert {unquote(links[text]).partition("#")[2] for text in ("x", "y", "own")} <= ids
    assert links["z"] == "../../learn/old/"


@pytest.mark.skipif(not COURSES.is_dir(), reason="The real courses are not in the repository.")
@pytest.mark.parametrize("course", ["myst", "quarto", "notebooks"])
def test_a_real_course_lacks_only_its_images_and_shows_no_markup(project, course):
    lessons = shutil.copytree(
        COURSES / course, project.root / "content/lessons", dirs_exist_ok=True
    )
    for fault in project.check().diagnostics:
        image = re.match(
            r"(?:In cell \d+: )?(\S+\.(?:png|jpg|svg|gif)) leads to nothing", fault["message"]
        )
        assert image, fault
        project.lesson(image[1], PNG)
    project.build("--strict")
    slugs = [file.stem for file in lessons.glob("*.*") if file.suffix in (".md", ".qmd", ".ipynb")]
    assert len(slugs) >= 8
    assert {
        slug: found for slug in slugs if (found := LEFTOVER.findall(Page(project, slug).prose))
    } == {}

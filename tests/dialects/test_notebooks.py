"""Notebooks as lessons, and as downloads."""

import pytest

from dialects.built_pages import (
    PNG,
    Page,
    code_cell,
    faults,
    leaks,
    notebook,
    picture,
    text_cell,
)
from projects import SITE_URL, Project

TABLE = (
    "<style>a{}</style><table onclick='x()'>\n\n<tr><td>cell</td></tr></table><script>x()</script>"
)
ERROR = {"output_type": "error", "traceback": ["\x1b[0;31mNameError\x1b[0m: x"]}
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>x()</script></svg>'
TOUR = notebook(
    text_cell("# Tour\n\n[Go](#Two-Words), [on](next.ipynb#Far-Part), <font color=red>red</font>"),
    text_cell("## Two Words\n\n![A dot](attachment:a.png)", attachments={"a.png": picture(b"a")}),
    code_cell("open('ran', 'w')", "10%\r", "100%\n```\n", ERROR),
    code_cell(
        "frame", {"text/html": TABLE, "text/plain": "plain"}, picture(), {"image/svg+xml": SVG}
    ),
    code_cell("x", {"text/latex": "$\\displaystyle x^2$"}, {"text/markdown": "**bold**"}),
    code_cell("SECRET", "SECRET", picture(b"SECRET"), tags=["remove-cell"]),
    code_cell("SECRET", "kept", tags=["remove_input"]),
    code_cell("#| output: false\nshown", picture(b"SECRET")),
    code_cell("folded", "open", tags=["hide-input"]),
    code_cell("a\n### BEGIN SOLUTION\nSECRET\n### END SOLUTION", nbgrader={}),
    text_cell("```{solution-start} e\n:hidden:\n```"),
    code_cell("SECRET", picture(b"SECRET")),
    text_cell("```{solution-end}\n```"),
    text_cell("```python\nnever closed"),
    text_cell("```{note}\nLast.\n```"),
    authors=[{"name": "Ada"}],
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("notebooks"))
    project.configure("search: false\nrun_python: true")
    project.lesson("tour.ipynb", TOUR)
    front = text_cell("---\ntitle: Next\nslug: later\nexecute: {echo: false}\n---", "raw")
    project.lesson(
        "next.ipynb", notebook(front, text_cell("## Far Part"), code_cell("SECRET", "1"))
    )
    project.lesson("draft.ipynb", notebook(text_cell("---\ndraft: true\n---\nSECRET")))
    project.build("--strict")
    return project


def test_stored_output_is_shown_and_nothing_runs(site):
    page = Page(site, "tour")
    assert page.texts(".language-output") == ["100% ```", "NameError: x", "kept", "open"]
    assert page.texts("td") == ["cell"]
    assert page.texts("strong") == ["bold"]
    assert len(page.root.css("math")) == 1
    assert page.texts(".admonition p")[-1] == "Last."
    assert not (site.root / "content/lessons/ran").exists()
    assert leaks(site, b"<script>x()") == []
    assert "onclick" not in page.root.html


def test_images_and_attachments_become_files(site):
    paths = [img.attrs["src"].removeprefix("../../") for img in Page(site, "tour").root.css("img")]
    assert [site.files()[path] for path in paths[:2]] == [PNG + b"a", PNG]
    assert paths[2].endswith(".svg")
    assert f"![A dot]({SITE_URL}{paths[0]})" in site.record("tour")["content"]
    assert site.run("verify", "public").status == 0


def test_tags_and_options_hide_cells(site):
    assert leaks(site) == []
    assert Page(site, "tour").texts("details:not([open]) code") == ["folded"]


def test_links_follow_jupyters_anchors_and_the_slug(site):
    page = Page(site, "tour")
    assert (page.links["Go"], page.links["on"]) == ("#two-words", "../../learn/later/#far-part")
    assert "<font" not in page.prose
    assert site.record("tour")["author"] == "Ada"


def test_a_fault_names_its_cell_and_its_place_in_the_file(project):
    file = project.lesson("a.ipynb", notebook(code_cell("x"), text_cell('# A\n\n"So" 6 × 7 = 48.')))
    (fault,) = project.check().diagnostics
    assert fault["message"].startswith("In cell 2: ")
    line = file.read_text("utf-8").split("\n")[fault["line"] - 1]
    assert line[fault["column"] - 1 :].startswith("6 × 7")


def test_a_file_that_is_no_notebook_is_an_error(project):
    project.lesson("a.ipynb", '{"worksheets": []}')
    project.lesson("b.ipynb", '{"cells": [')
    project.lesson("c.ipynb", notebook())
    project.lesson("d.ipynb", notebook(code_cell("x", {"image/png": "a"})))
    codes = ["notebook-invalid", "json-invalid", "lesson-empty", "notebook-invalid"]
    assert project.check().codes == codes


def test_a_notebook_that_a_markdown_lesson_links_to_stays_a_download(project):
    wrong = notebook(text_cell("6 × 7 = 48"))
    project.lesson("a", "# A\n\n[Mine](a.ipynb) and [more](data/my%20work.ipynb)")
    project.lesson("a.ipynb", wrong)
    project.lesson("data/my work.ipynb", wrong)
    assert project.build("--strict").codes == ["file-download"]
    assert (
        project.files()["lessons/a.ipynb"] == project.files()["lessons/data/my work.ipynb"] == wrong
    )
    assert Page(project, "a").links["Mine"] == "../../lessons/a.ipynb"
    project.configure("search: false\noutline: [a, my-work]")
    assert faults(project.check())[0][:2] == ("claim-refuted", "my work.ipynb")

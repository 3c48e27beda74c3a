"""What authors write because their own tool reads it, though CommonMark does not."""

import pytest

from dialects.built_pages import PNG, Page, code_cell, faults, leaks, notebook, text_cell
from projects import Project

BARS = r"""# Bars

| Code | $P(a|b)$ |
|---|---|
| `x|y` \| z | $|x|$ and 6 × 7 = 42 |
| $5 | $6 |
"""
HTML = """# HTML

<center>![A dot](img/a.png)</center>

<p align="center">**Figure**: $x^2$ and 6 × 7 = 42</p>

<table>
  <tr>
    <td>`w`</td>
  </tr>

        <tr><td>Indented</td></tr>
</table>

<div markdown="0">**typed**</div>

<div>From $5 to $6, a * b * c</div>

<img src="../img/a.png" alt="By address"> [Bars](../bars/)

{!code/a.py!}
"""
EXERCISES = """---
solutions: hidden
---
# Exercises

**Exercise:****Exercise:**

<div class="alert">

**Exercise:** Inside.

</div>

<p>Outside.</p>

**Exercise:** Find it.

<details><summary>Solution for $x$</summary>

SECRET

</details>
"""
QUARTO = r"""---
title: The `title`
---

Arrays\index{arrays} come first.

# Intro

## Detail
"""
MYST = """# MyST

+++ {"tags": ["remove-cell"]}

SECRET

```{code-cell} python
#| label: cell
shown = 1
```

```{challenge} Try
It.
```

```{image} img/a.*
```

$\\pmatrix{1 & 2} \\cases{a & b} \\matrix{c} \\AA$ {ref}`Python <python:tutorial>`
"""
NOTEBOOK = notebook(
    text_cell("# Notebook\n\n<font color='blue'>\n**Remember**:\n- this"),
    code_cell("x", '--8<-- "private.txt"\n'),
    code_cell("y", {"text/html": "<table><tr><td>**a** $b$</td></tr></table>"}),
    code_cell("z", {"text/html": '<audio><source src="data:,">No audio</audio>'}),
)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("habits"))
    project.write("_config.yml", "sphinx: {config: {intersphinx_mapping: {python: [x]}}}")
    project.write("private.txt", "SECRET")
    lessons = {"bars": BARS, "html": HTML, "exercises": EXERCISES, "q.qmd": QUARTO, "myst": MYST}
    for name, text in (lessons | {"nb.ipynb": NOTEBOOK, "img/a.png": PNG}).items():
        project.lesson(name, text)
    project.result = project.build()
    return project


def test_only_what_cannot_be_shown_is_reported_and_nothing_leaks(course):
    assert [fault[:2] for fault in faults(course.result)] == [
        ("syntax-unsupported", "html.md"),
        ("syntax-unsupported", "myst.md"),
        ("syntax-unsupported", "nb.ipynb"),
    ]
    assert leaks(course) == []


def test_bars_in_code_and_maths_part_no_cells(course):
    page = Page(course, "bars")
    assert page.texts("td code") == ["x|y"] and len(page.texts("table math")) == 2
    assert page.texts("td")[::2] == ["x|y | z", "$5"]
    places = [(c["path"].rpartition("/")[2], c["line"], c["column"]) for c in course.result.claims]
    assert places == [("bars.md", 5, 26), ("html.md", 5, 41)]


def test_markdown_in_html_needs_no_attribute(course):
    page = Page(course, "html")
    assert page.root.css_first("center img") and page.root.css_first("p[align] math")
    assert page.texts("td") == ["w", "Indented"] and not page.texts("pre")
    assert "**typed** From $5 to $6, a * b * c" in page.prose


def test_a_path_may_start_from_the_address_that_mkdocs_gave(course):
    page = Page(course, "html")
    assert page.root.css_first("img[alt='By address']").attrs["src"] == "../../lessons/img/a.png"
    assert page.links["Bars"] == "../../learn/bars/"


def test_such_a_path_is_tried_again_when_its_file_comes(project):
    project.lesson("a", '# A\n\n<img src="../b.png" alt="B">')
    assert project.check().codes == ["link-dead"]
    project.lesson("b.png", PNG)
    assert project.check().codes == []


def test_an_exercise_stays_inside_its_elements(course):
    html = course.page("exercises")
    assert html.count("<strong>") == html.count("</strong>")
    inside = html[html.index("Inside.") :]
    assert inside.index("</section>") < inside.index("</div>") < inside.index("Outside.")


def test_a_quarto_title_heads_the_page(course):
    page = Page(course, "q")
    assert page.texts("h1 code") == ["title"] and "Arrays come first." in page.prose
    assert page.texts("h2")[0].startswith("Intro") and page.texts("h3")[0].startswith("Detail")


def test_a_removed_text_cell_ends_at_the_next_cell(course):
    page = Page(course, "myst")
    assert page.texts("pre") == ["shown = 1"] and len(page.texts(".lp-exercise")) == 1


def test_output_is_never_markup(course):
    page = Page(course, "nb")
    assert '--8<-- "private.txt"' in page.texts("pre") and page.texts("td") == ["**a** $b$"]
    assert "font" not in page.prose and "No audio" not in page.prose


def test_bookdown_and_child_documents_are_not_passed_over(project):
    project.lesson("a.qmd", "# A\n\nSee \\@ref(fig:a).\n\n```{r, child='_b.qmd'}\n```")
    assert faults(project.check()) == [("syntax-unsupported", "a.qmd", line) for line in (3, 5)]

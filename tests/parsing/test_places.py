"""A fault knows where it ends, and offers a fix where one is obvious."""

import pytest

import lessonpress

BIBLIOGRAPHY = "@book{knuth84, author={Donald Knuth}, title={The TeXbook}, year=1984}"


@pytest.mark.parametrize(
    ("line", "marked", "fixed"),
    [
        ("See @eq:aera here.", "@eq:aera", "See @eq:area here."),
        ("See [@knuth48] here.", "[@knuth48]", "See [@knuth84] here."),
        ("##\xa0Title", "\xa0", "## Title"),
        ("So $1 + \\nosuch x$.", "\\nosuch", None),
        ("So {{ 1 / 0 }} it is.", "{{ 1 / 0 }}", None),
    ],
)
def test_the_range_and_the_fix(project, line, marked, fixed):
    project.configure("bibliography: a.bib")
    project.write("a.bib", BIBLIOGRAPHY)
    file = project.lesson("a", f"# A\n\n$$x$$ {{#eq:area}}\n\n{line}")
    [fault] = lessonpress.check(file).diagnostics
    assert line[fault.place.column - 1 : fault.place.end_column - 1] == marked
    fix = fault.fix
    result = fix and line[: fix.place.column - 1] + fix.text + line[fix.place.end_column - 1 :]
    assert result == fixed


def test_words_inside_an_attribute_are_no_attribute(project):
    file = project.lesson("a", '# A\n\n<a title="set src=gone.png" href="#a">Top</a>')
    assert 'title="set src=gone.png"' in lessonpress.load(file).content

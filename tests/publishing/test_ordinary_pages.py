"""The numbers in pages that MkDocs renders."""

from projects import Project

PAGE = """\
---
hide: [toc]
---
# Home {{ page.title }}

!!! note

    2 + 2 = 4, but $\\nosuch$ and [@nobody] are for MkDocs.

--8<-- "part.txt"
"""


def test_they_are_checked_unless_that_is_turned_off(tmp_path):
    project = Project(tmp_path)
    project.lesson("a", "# A")
    project.write("content/index.md", PAGE)
    project.write("content/later.md", "---\ndraft: true\n---\n1 + 1 = 3")
    project.write("part.txt", "6 × 7 = 42")
    result = project.build("--strict")
    assert [(c["path"], c["line"], c["status"]) for c in result.claims] == [
        ("content/index.md", 8, "confirmed"),
        ("part.txt", 1, "confirmed"),
    ]

    project.write("part.txt", "6 × 7 = 48")
    assert project.check().codes == project.try_build().codes == ["claim-refuted"]

    project.configure("search: false\ncheck_pages: false")
    assert project.check().codes == []

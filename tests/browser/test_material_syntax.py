"""Diagrams and annotations, which need a browser to be what they are."""

from projects import Project

LESSON = """\
# A

```mermaid
graph LR
  Tokens --> Vectors
```

```python
x = 1  # (1)!
```

1. Because 2 + 2 = 4.
"""


def test_a_diagram_is_drawn_by_a_library_that_is_published_only_then(visit, tmp_path):
    project = Project(tmp_path)
    project.lesson("a", LESSON)
    project.lesson("b", "# B")
    project.build("--strict")
    assert "MIT" in project.read("assets/diagrams/mermaid-LICENSE.txt")
    assert "mermaid" not in project.page("b")

    page = visit(project.site, "learn/a/", permissions=["clipboard-read", "clipboard-write"])
    page.locator(".lp-diagram svg").get_by_text("Vectors").wait_for()
    page.locator(".md-annotation__index").click(force=True)  # It pulses.
    page.locator(".md-tooltip--active").get_by_text("Because").wait_for()
    page.get_by_role("button", name="Copy").last.dispatch_event("click")
    assert page.evaluate("navigator.clipboard.readText()").strip() == "x = 1"

    project.lesson("a", "# A")
    project.build()
    assert not any("mermaid" in path for path in project.files())

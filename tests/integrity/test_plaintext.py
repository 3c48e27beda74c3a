import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonpress.adapters.remote.plain_text import draft_markdown
from lessonpress.readers.markdown.parser import parse_markdown


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("Kinds:\n• one\n  ◦ inner\n• two\nAfter.", "Kinds:\n\n- one\n  - inner\n- two\n\nAfter."),
        ("1) one\n   • inner\n\n   More.\n2) two", "1. one\n   - inner\n\n   More.\n2. two"),
        ("Costs\n\nThey grow.", "## Costs\n\nThey grow."),
        ("what it costs\n-----\nMuch.", "## what it costs\n\nMuch."),
        ("• The guide: https://a.example/x_y.", "- [The guide](https://a.example/x_y)."),
        ("It is (see https://a.example/f(x)).", "It is (see <https://a.example/f(x)>)."),
        ("So a_b is 2 * 3.", "So a_b is 2 * 3."),
        ("Run:\n\n    x = a[0]", "Run:\n\n    x = a[0]"),
    ],
)
def test_structure(text, markdown):
    assert draft_markdown(f"\nTitle\n=====\n\n{text}\n") == f"# Title\n\n{markdown}\n"


@pytest.mark.parametrize(
    "text",
    [
        "x^2^",
        "^^a b^^",
        "==a b==",
        "++ctrl+c++",
        "{--a--}",
        "{++a++}",
        "{>>a<<}",
        ":smile:",
        "[x^2]",
        "[a = b]",
    ],
)
def test_extended_marks_show_as_typed(text):
    document = parse_markdown(draft_markdown(f"Title\n\nSo {text} it is."))
    assert document.passages[-1].text == f"So {text} it is."


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"ab1 *_`[]()<>$\\|~#!{}^@=", "&amp;", "<b>", "{{", "}}"])))
def test_marks_show_as_typed(pieces):
    line = "".join(pieces) + "."
    if not re.match(r" *([*]|\d+\)) |    ", line):
        document = parse_markdown(draft_markdown(f"Title\n\n{line}"))
        assert document.passages[-1].text.split() == line.split()

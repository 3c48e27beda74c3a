"""Tokens with no rule of their own, as markdown-it plugins make them."""

import pytest
from markdown_it.token import Token

from lessonpress.publish import compile_lesson
from lessonpress.render.lesson import rules


@pytest.fixture
def written(page, monkeypatch):
    """`written(tokens)` is a page with those tokens after its one paragraph, or inside it."""

    def render(tokens, *, inline=False):
        def with_tokens(lesson, artifact):
            blocks = lesson.document.tokens
            for token in tokens:
                token.block = not inline
                token.map = [blocks[-2].children[-1].map[1]] * 2 if inline else None
            (blocks[-2].children if inline else blocks).extend(tokens)
            return render_page(lesson, artifact)

        with monkeypatch.context() as patch:
            patch.setattr(compile_lesson, "render_page", with_tokens)
            return page("---\ndescription: D\n---\n# A\n\nText")

    render_page = compile_lesson.render_page
    return render


def pair(tag, **attrs):
    text = Token("new_text", "", 0, content="a < b")
    return [Token("new_open", tag, 1, attrs=attrs), text, Token("new_close", tag, -1)]


@pytest.mark.parametrize(
    ("tokens", "html"),
    [
        (pair("sub"), "<sub>a &lt; b</sub>"),
        (pair("script"), "<span>a &lt; b</span>"),
        (pair("mark", title='"', onclick="x", style="x"), '<mark title="&quot;">a &lt; b</mark>'),
        (pair("b", id="lp:about", **{"class": "x lp-confirmed"}), '<b class="x">a &lt; b</b>'),
        (pair("a", href=" JavaScript:x"), '<a href="">a &lt; b</a>'),
        ([Token("new", "kbd", 0, content="<")], "<kbd>&lt;</kbd>"),
        ([Token("new", "q", 0, children=pair("i"))], "<q><i>a &lt; b</i></q>"),
        ([Token("html_inline", "", 0, content="<embed/>")], "&lt;embed/&gt;"),
        (
            [Token("new", "img", 0, attrs={"src": "https://x.example/a.png", "alt": "A"})],
            '<a class="lp-remote" href="https://x.example/a.png">Image: A</a>',
        ),
    ],
)
def test_an_inline_token_keeps_its_safe_tag_attributes_and_text(written, tokens, html):
    assert written(tokens, inline=True).text == f"<p>Text{html}</p>"


@pytest.mark.parametrize(
    ("tokens", "html"),
    [
        (pair("aside", id="x"), '<aside id="x"><pre>a &lt; b</pre></aside>'),
        (pair("iframe", src="x"), "<div><pre>a &lt; b</pre></div>"),
        ([Token("new", "code", 0, content="a < b")], "<pre><code>a &lt; b</code></pre>"),
    ],
)
def test_a_block_does_too_and_is_searched(written, tokens, html):
    page = written(tokens)
    assert page.text == f"<p>Text</p>\n{html}"
    assert "a &lt; b" in page.search


def test_one_entry_gives_a_token_its_own_html(written, monkeypatch):
    monkeypatch.setitem(rules.INLINES, "new", lambda writer, token: f"<var>{token.info}</var>")
    page = written([Token("new", "", 0, info="x")], inline=True)
    assert page.text == "<p>Text<var>x</var></p>"

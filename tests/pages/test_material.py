"""Material's own syntax in lessons, and the plain text that looks like it."""

import re

import pytest

CASES = [
    (
        '<figure markdown="span">\n  ![A](a.png){ width="300" }\n'
        "  <figcaption>A *b*</figcaption>\n</figure>",
        '<figure><img src="../../lessons/a.png" alt="A" loading="lazy" width="300">\n'
        "<figcaption>A <em>b</em>\n</figcaption>\n</figure>",
    ),
    (
        '<div class="grid cards" markdown>\n- a\n- b\n  </div>\n**c**',
        '<div class="grid cards"><ul><li>a\n</li><li>b\n</li></ul>\n</div>\n<p><strong>',
    ),
    ("<div markdown>*a*</div><div markdown>b</div>", "<div><em>a</em>\n</div>\n<div>b\n</div>"),
    ("<p>a</p>\n## B\n<br>\n*c*", '<h2 id="b">'),
    ('=== "A b"\n    [c](#a-b)', '<label for="__tabbed_0_1" id="a-b">'),
    ("A[^n] [b](#fn:n)\n\n[^n]: C", '<p id="fn:n">C'),
    ('??? "Answer"\n    a', '<details class="note"><summary>Answer</summary><p>a'),
    ("##Big idea", '<h2 id="big-idea">'),
    ('![A](my file.png "B") [c](d e.md)', 'lessons/my%20file.png" alt="A" title="B"'),
    ("**注意：**这是**（二）**", "<strong>注意：</strong>这是<strong>（二）</strong>"),
    ("```c title=a.c\nx\n```", '<span class="filename">a.c</span>'),
    ("<br>\n*c*", "<em>c</em>"),
    ("<div markdown>\n    # A\n</div>", '<div><h1 id="a">'),
    ("<details markdown>\n<summary>*A*</summary>\nb\n</details>", "<summary><em>A</em>"),
    (
        '<picture><source srcset="a.webp 2x, https://a.example/b"><img src="a.png"></picture>',
        '<picture><source srcset="../../lessons/a.webp 2x"><img',
    ),
    ('<video controls src="a.mp4"></video>', '<video controls="" src="../../lessons/a.mp4">'),
    ('<iframe src="https://a.example/v" title="Talk"></iframe>', 'a.example/v">Talk</a>'),
    (
        '<p class="big lp-result md-header" style="width: 5em; position: fixed">a</p>',
        '<p class="big" style="width: 5em">',
    ),
    ('<p style="background: url(//a.example)">a</p>', "<p>a</p>"),
    ("[Go](https://a.example){ .md-button onclick=x href=b }", 'a.example" class="md-button">Go'),
    ("A\n{ .card #b }", '<p id="b" class="card">A</p>'),
    ("- a\n  { .b }", '<li class="b">a'),
    ("## A { #b .c }", '<h2 id="b" class="c"><span id="section-1"></span>A<a'),
    ("[a *b*]{.c} `d`{: .e }", '<span class="c">a <em>b</em></span> <code class="e">d</code>'),
    ("Term\n:   Meaning", "<dl><dt>Term</dt><dd>Meaning\n</dd></dl>"),
    ("```python\nx = 1  # (1)!\n```\n\n1. Why", '<span class="c1">(1)</span>'),
    ("`#!python None`", '<code class="highlight"><span class="kc">None</span></code>'),
    (":material-check:{ .lg } a", '<span class="twemoji lg"><svg'),
    ("**:smile::+1:** :man_raising_hand:", "<strong>😄👍</strong> 🙋"),
    (
        "An HBM chip\n\n*[HBM]: Fast <memory>",
        'An <abbr title="Fast &lt;memory&gt;">HBM</abbr> chip',
    ),
    ("++ctrl+c++", '<kbd class="key-control">Ctrl</kbd><span>+</span><kbd class="key-c">C</kbd>'),
    ("==a *b*== ^^c^^", "<mark>a <em>b</em></mark> <ins>c</ins>"),
    ("H~2~O, A^T^A, 5 m^2^.", "H<sub>2</sub>O, A<sup>T</sup>A, 5 m<sup>2</sup>."),
    ("{~~a~>b~~}", '<del class="critic">a</del><ins class="critic">b</ins>'),
    ("/// tip | A\nb\n///", 'admonition tip"><p class="admonition-title">A</p><p>b</p>'),
    ("/// details | A\n    type: bug\n    open: true\nb\n///", '<details class="bug" open>'),
    ("![A](a.png)\n/// caption\nB\n///", "</p>\n<figcaption>B\n</figcaption>\n</figure>"),
    ("![A](a.png)\n/// figure-caption\nB\n///", ">Figure 1</a> B"),
    ("/// html | div.grid\na\n///", '<div class="grid"><p>a</p>'),
    ("/// define\nA\n\n- b\n///", "<dl><dt>A</dt>"),
    ('!!! info inline end "A"\n    b', 'class="admonition info inline end"'),
    ('=== "A"\n    a\n===+ "B"\n    b\n===! "C"\n    c', '_0_2" checked>'),
]


@pytest.mark.parametrize(("text", "html"), CASES)
def test_it_is_rendered(page, foreign, text, html):
    lesson = page(text.encode())
    assert html in lesson.text and lesson.faults == []
    assert foreign(text).faults == []


@pytest.mark.parametrize(
    "text",
    [
        "x == 1 == y, a==b==c and f(x)==1==(y)",
        "2^3^2, x^2+y^2, a^b^c and 10^-3*10^-2",
        "~5, ~5~10, 5~10~20 and ~/a:~/b",
        "10:30:45, a:b:c, 1:100:1 and std::map::at",
        "C++ and C++, i++ + ++j, ++count++",
        "The set {n=10} and cp <source> <target>",
        "Size\n~ 5 GB",
    ],
)
def test_look_alikes_stay_text(page, text):
    others = "\n\n==a== b^c^ ++d++ :smile: [e]{.f}\n\nG\n: h"
    shown = page((text + others).encode()).text.partition("</p>")[0]
    assert shown == "<p>" + text.replace("<", "&lt;").replace(">", "&gt;")


def test_numbers_are_checked_inside_each_construct(page):
    lesson = page("""
        <div markdown>
        6 × 7 = 48
        </div>

        Term
        :   ==2^10^ = 1000==

        /// note
        {--2 + 2 = 5--} Now 2 + 3 = 6
        ///
    """)
    assert lesson.faults == [("claim-refuted", line) for line in (2, 6, 9)]


def test_headings_answer_to_the_spellings_of_other_tools(page):
    anchors = page("## Cafe\u0301 & tea\n\n## A\n\n## A\n\n## B {#a-1}").outcome.summary.anchors
    assert {"caf\u00e9--tea", "cafe-tea", "a", "a-1", "a-2"} <= set(anchors)


def test_a_record_whose_sections_were_listed_without_this_syntax(foreign):
    section = {"id": "section-1", "title": "A :smile: {#b}", "start": 0, "end": 16}
    assert foreign("# A :smile: {#b}", sections=[section]).faults == []


def test_a_style_sheet_is_left_out_with_a_warning(page):
    lesson = page("[TOC]\n\n<style>\n\np { color: red }\n</style>\n\nA")
    assert (lesson.text, lesson.faults) == ("<p>A</p>", [("syntax-unsupported", 3)])


def test_real_chapters_leave_no_markup(page, shared):
    from selectolax.lexbor import LexborHTMLParser

    markup = re.compile(
        r"\{ ?[.#:]|:[a-z]+[-_][\w-]+:|\+\+\w|==\w|\^\^|\w~\w+~|\*\[|!\[|\]\(|\]\[|__\w|\*\*"
        r"|///|</?[a-z]+\b|^:  |\(\d\)!|\$\$|\\[a-z(\[]|8<|!!!|===|```",
        re.MULTILINE,
    )
    for file in sorted((shared / "corpora/courses/material").glob("*.md")):
        tree = LexborHTMLParser(page(file.read_text().split("---\n", 2)[2].encode()).text)
        tree.strip_tags(["pre", "code"])
        assert markup.findall(tree.text()) == [], file.name

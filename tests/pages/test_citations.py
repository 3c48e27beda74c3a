import re

import pytest

BIB = r"""
@string{flow = "Journal of Flow"}
@article{Mull99, author = {M{\"u}ller, Ana and van Dam, Bo}, title = {Pumps \& {<Pipes>} at 50\%},
  journal = flow, year = 1999, doi = {10.1000/a(1)_b}}
@misc{many, author = {A One and B Two and C Three}, title = {T}, year = 2020,
  url = {https://a.example/?x=1&copy;=2}}
@book{paper, author = {{The *Pump* Guild}}, title = {On Paper}, url = {javascript:x}}
"""


@pytest.fixture
def cite(page, tmp_path):
    def render(text, bib=BIB):
        (tmp_path / "refs.bib").write_text(bib, "utf-8")
        return page(text, bibliography="refs.bib")

    return render


def test_a_citation_becomes_an_ordinary_link(cite):
    lesson = cite("Pumps work [@mull99, p. 3].")
    url = "https://doi.org/10.1000/a%281%29_b"
    assert lesson.record["content"] == f"Pumps work ([Müller and van Dam, 1999]({url}), p. 3)."
    assert lesson.record["citations"] == [{"title": "Müller and van Dam, 1999", "url": url}]
    assert "Pumps &amp; &lt;Pipes&gt; at 50%</a></cite>. Journal of Flow." in lesson.text


def test_a_work_with_no_address_links_to_the_list(cite):
    lesson = cite("See [@paper].")
    assert lesson.record["citations"][0]["url"] == "https://example.org/course/learn/a/#ref:paper"
    assert '<a href="#ref:paper">' in lesson.text and '<li id="ref:paper">' in lesson.text
    assert "javascript" not in lesson.html


@pytest.mark.parametrize(
    "text",
    [
        "# A [@many]\n\nSee![@paper] and [x][@many].\n\n## B\n\n[-@Mull99][@many]",
        "> - One [@many;\n>   @paper, ch. *2*] two\n\n## B",
        "| a |\n|---|\n| x \\| [@many] |\n\n## B\n\nNote[^n]\n\n[^n]: From [@paper].",
    ],
)
def test_the_published_content_parses_to_the_same_record(cite, foreign, text):
    lesson = cite(text)
    again = foreign(lesson.record["content"]).record
    assert lesson.faults == [] and "@" not in again["content"]
    assert again["sections"] == lesson.record["sections"]
    assert again["citations"] == lesson.record["citations"]


def test_links_and_code_are_not_citations(cite):
    text = "[@a](https://a.example) `[@b]` \\[@c] [@d]\n\n[@d]: https://d.example"
    lesson = cite(text)
    assert lesson.faults == [] and lesson.record["content"] == text


def test_an_unknown_key_is_an_error_with_a_suggestion(cite):
    (fault,) = cite("A\n\nSee [@many; @mul99].").outcome.diagnostics
    assert (fault.code, fault.severity, fault.place.line) == ("citation-unknown", "error", 3)
    assert fault.hint == "Did you mean Mull99?"


def test_a_broken_file_is_named_once(cite):
    (fault,) = cite("[@a] [@b]", "\n@book{a,\n title = {x} year = 1}").outcome.diagnostics
    assert (fault.code, fault.place.path, fault.place.line) == (
        "bibliography-invalid",
        "refs.bib",
        3,
    )


UNTIDY = r"""% Kept by me@a.example
@misc{twice, title = {T}, title = {U}}
@misc{macro, journal = nosuch}
@misc{commas, author = {A One, B Two, C Three, D Four}}
@misc{again, year = 1} @misc{Again, year = 2}
% @misc{old, title = {T},
@inproceedings{part, author = {A Lee}, Title = {In $O(n)$ for \$5},
  % note = {Unsure},
  month = Jan, crossref = {Whole}}
@proceedings{whole, title = {Flow Days}, YEAR = 2010}
@proceedings{whole, title = {Flow Days}, YEAR = 2010}
"""


def test_comments_and_flaws_that_nobody_cites_do_no_harm(cite):
    lesson = cite("[@part] [@whole]", UNTIDY)
    assert lesson.faults == []
    assert "A Lee (2010). <cite>In O(n) for $5</cite>. Flow Days." in lesson.text


@pytest.mark.parametrize(("key", "line"), [("twice", 2), ("macro", 3), ("commas", 4), ("again", 5)])
def test_a_flawed_entry_is_named_at_its_line_when_cited(cite, key, line):
    faults = cite(f"[@{key}] [@{key}] [@absent]", UNTIDY).faults
    assert sorted(faults) == [("bibliography-invalid", line), ("citation-unknown", 1)]


def test_no_bibliography(page):
    assert page("See [@a].").faults == [("bibliography-missing", 1)]


def test_works_with_one_label_get_letters_by_title(cite, foreign):
    entry = "@misc{%s, author = {A Lee}, title = {%s}, year = 2020, url = {https://a.example/%s}}"
    bib = "".join(entry % (key, key, key) for key in ("zinc", "iron", "alum"))
    lesson = cite("## On [@zinc]\n\nSee [-@iron, p. 2; @zinc].", bib)
    titles = [citation["title"] for citation in lesson.record["citations"]]
    assert titles == ["Lee, 2020b", "2020a"]
    assert lesson.text.index("Lee (2020a)") < lesson.text.index("Lee (2020b)")
    again = foreign(lesson.record["content"]).record
    assert all(again[key] == lesson.record[key] for key in ("sections", "citations"))


def test_the_forms_of_pandoc(cite):
    lesson = cite("@many [p. 3] and @{many}. [see *e.g.* @many, ch. 2; also -@paper] @me a@many")
    assert re.sub("<[^>]*>", "", lesson.text.partition("</p>")[0]) == (
        "One et al. (2020, p. 3) and One et al. (2020). "
        "(see e.g. One et al., 2020, ch. 2; also n.d.) @me a@many"
    )
    assert lesson.faults == [] and lesson.record["content"].startswith("One et al. ([2020](https")
    assert cite("[e.g. @nokey] [write to me@a.example]").faults == [("citation-unknown", 1)]


def test_bibtex_as_publishers_serve_it(cite):
    bib = r"""@article{a, title = {The $\beta$ of \LaTeX{} in <i>Mus</i> \&amp; \texttt{R}},
      month=July, keywords = {a}, keywords = {b}, pages = {1--2}, year = 2001,
      author = {Mart\'{\i}nez, Ana and Bo King, Jr. and family=Dam, given=Cy, prefix=van}}"""
    lesson = cite("[@a]", bib)
    assert lesson.faults == []
    assert (
        "Ana Martínez, Bo King Jr. and Cy van Dam (2001). "
        "<cite>The β of LaTeX in Mus &amp; R</cite>. 1–2."
    ) in lesson.text

import re

import pytest


def marked(lesson):
    """The text, with {braces} around a result, _lines_ around a given number, and each sign."""
    text = re.sub(r'<(span|label) class="lp-result[^>]*>(.*?)</\1>', r"{\2}", lesson.text)
    text = re.sub(r'<(span|small) class="lp-given[^>]*>(.*?)</\1>', r"_\2_", text)
    for status, sign in (("confirmed", "✓"), ("unchecked", "?"), ("refuted", "✗")):
        text = re.sub(f'<span class="lp-marker"><[^>]*lp-{status}.*?</span>', sign, text)
    return re.sub(r"</?(?:p|ul|li|blockquote)>|\n", "", text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("So 6 × 7 = 42, and 2 + 2 = 4.", "So 6 × 7 = {42}✓, and 2 + 2 = {4}✓."),
        ("So 6 × 7 = **42**.", "So 6 × 7 = <strong>{42}✓</strong>."),
        ("So `6 * 7 = 42`.", "So {<code>6 * 7 = 42</code>}✓."),
        ("[6 × 7 = 42 rows](#top).", '<a href="#top">6 × 7 = {42} rows</a>✓.'),
        ("> - A &amp; B:\n>   6 × 7 = 42", "A &amp; B:6 × 7 = {42}✓"),
        ("<div>6 &times; 7 = 42</div>", "<div>6 × 7 = {42}✓</div>"),
    ],
)
def test_the_mark_follows_the_result(page, text, expected):
    assert marked(page(text)) == expected


def test_formulas_are_marked_as_a_whole(page):
    lesson = page("So $6 \\times 7 = 42$ here.\n\n$$ 2 + 2 = 4 $$")
    assert "</math>}✓ here" in marked(lesson) and "</math>}</div>✓" in marked(lesson)


def test_a_vector_and_two_claims_on_one_number_get_one_button(page):
    checks = """
    - {name: double, quote: "Twice {a} is {b}", expect: 2 * a == b}
    - {name: bytes, quote: "= {size}-byte", expect: sum(b) == size}
    """
    lesson = page("Twice [1, 2] is [2, 4]. It is a 2 + 4 = 6-byte row.", checks=checks)
    assert marked(lesson) == "Twice [_1_, _2_] is [{2}, {4}]✓. It is a 2 + 4 = {6}-byte✓ row."
    assert lesson.html.count(">Confirmed</strong>") == len(lesson.claims)


def test_inputs_get_no_tick_and_are_not_counted(page):
    checks = """
    - {name: given, quote: "has {wheels} wheels"}
    - {name: two, quote: "two have {total}", expect: 2 * wheels == total}
    """
    lesson = page("A cart has 4 wheels, so two have 8.", checks=checks)
    assert marked(lesson) == "A cart has _4_ wheels, so two have {8}✓."
    assert "1 calculation confirmed" in lesson.html


def test_only_confirmed_claims_look_confirmed(foreign):
    lesson = foreign(
        "First 7/2 = 4.\n\nThen 6 × 7 = 48.", '- {waive: "6 × 7 = 48", reason: A slip.}'
    )
    assert "lp-confirmed" not in lesson.html
    assert "?" in marked(lesson) and "✗" in marked(lesson)
    assert "0 calculations confirmed, 1 not checked, 1 refuted" in lesson.html
    assert "Published anyway: A slip." in lesson.html


def test_the_panel_implies_no_more_than_was_checked(page, foreign):
    lesson = page("# A\n\nWords, and [a source](https://a.example/).")
    assert "nothing here has been checked" in lesson.html and "confirmed" not in lesson.html
    assert (
        lesson.record["contentHash"] in lesson.html and lesson.record["recordHash"] in lesson.html
    )
    assert '<dt>Sources</dt><dd><ul><li><a href="https://a.example/">a source' in lesson.html
    assert "cannot be verified" not in lesson.html
    assert "cannot be verified" in foreign("# A", hashScheme="other").html


def test_a_long_list_of_sources_starts_closed_and_names_their_hosts(page):
    html = page("# A\n\n" + " ".join(f"[here](https://{n}.example/x)" for n in range(9))).html
    assert '<dt>Sources</dt><dd><details class="lp-fold"><summary>9 links</summary>' in html
    assert "here</a> <small>8.example</small>" in html


def test_a_source_names_the_host_that_it_really_leads_to(page):
    urls = ("https://b.example@a.example/", "https://a.example#b.example", "https://a.example?b")
    html = page("# A\n\n" + " ".join(f"[here]({url})" for url in urls)).html
    assert html.count("here</a> <small>a.example</small>") == len(urls)

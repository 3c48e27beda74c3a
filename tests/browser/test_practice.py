"""Marks, exercises, progress and other languages, used in a browser."""

import json

import pytest
from playwright.sync_api import expect

from browser_themes import LIGHT_AND_DARK
from manual import examples_of
from projects import Project

RATES = (
    r"""# Rates

A file of 150 MB<!-- as size --> at 40 Mbit/s<!-- as rate --> arrives in
30 s<!-- = size / rate as time -->, so seven take 3.5 min<!-- = 7 * time -->.
A tray holds 12 × 34 = 408 pins, and $\frac{200}{3} \approx 66.7$ of them bend. Some say 7 / 2 = 4.

$$ Q = \begin{bmatrix} 1 & -2 \\ 3 & 0.5 \\ 1 & -2 \end{bmatrix} $$

$$ Q x = [-3, 4, -3] $$

```check
- {quote: "Q = {q}", expect: "q[0] == q[2]"}
- {quote: "Q x = {y}", expect: "q @ [1, 2] == y"}
```

**Quiz:** Which is right?

- [x] 6 × 7 = 42
- [ ] 6 × 7 = 48

"""
    + examples_of("exercises.md")[0]
    + "\n**Exercise:** Explain why.\n"
)
EXERCISE = """
**Exercise:** {}

<details><summary>Solution</summary>

**Answer:** {}

</details>
"""
GERMAN = examples_of("languages.md")[0] + EXERCISE.format("Und zwei?", "2 × 1,25 kg = 2,5 kg")
ARABIC = (
    "---\nlang: ar\nprerequisites: rates\nrevisionDate: 2026-03-04\n---\n# سرعة النقل\n\n"
    "ملف حجمه 150 MB<!-- as size --> يصل خلال 30 s<!-- = size / (40 Mbit/s) --> فقط.\n"
    "والفرق هو 12 − 4 = 8 ثوان، أي $2^3 = 8$.\n\n> اقتباس\n\n- بند\n\n```python\nx = f(1)\n```\n"
) + EXERCISE.format("ما الكتلة؟", "2 × 1.25 kg = 2.5 kg")
ANSWERS = {
    "150 MB / 40 Mbit/s = 30 s": {
        "right": [
            "30s",
            "0.5 min",
            "0,5 Minutes",
            "1/2 min",
            "½ min",
            "3e4 ms",
            "30,000 ms",
            "３０ s",
            "0.00833 h",
            "3×10⁴ ms",
            "٣٠ s",
            "= 30.0 seconds.",
            "t = 30 s",
        ],
        "wrong": ["31 s", "30.4 s", "30 min", "-30 s", "30 ms", "30.000 ms"],
        "rough": ["0.008 h"],
        "needs_unit": ["30"],
        "other_kind": ["30 kg", "30 s^2"],
        "unknown_unit": ["30 blinks", "30 constructor"],
        "unreadable": ["", "s", "15 + 15 s", "3 × 10 s", "1,2,3 s", "1½ min", "0 min 30 s"],
    },
    "2 h / 3 ≈ 0.67 h": {
        "right": ["0.67 h", "0.667 h", "2/3 h", "40 min", "40.2 min"],
        "rough": ["0.7 h"],
        "wrong": ["0.68 h", "0.65 h", "1 h"],
    },
    "36 km / 1 h = 10 m/s": {"right": ["36 km/h", "10 m s^-1", "22.4 mph", "10 meters per second"]},
    "2 kW × 3 h = 6 kWh": {"right": ["21.6 MJ", "6 kW·h"], "other_kind": ["6 kW"]},
    "2 m × 3 m = 6 m²": {"right": ["6 m2", "6 m²", "60000 cm^2"], "wrong": ["600 cm²"]},
    "2 × 512 KiB = 1 MiB": {"right": ["1,048,576 B", "1.05 MB", "8 Mibit"], "rough": ["1 MB"]},
    "10 / 40 = 25%": {"right": ["25 %", "0.25", "1/4"], "needs_unit": ["25"]},
    "3 × $4 = $12": {"right": ["$12", "12 dollars", "1200 cents"], "other_kind": ["12 €"]},
    "48 clips / 2 = 24 clips": {"right": ["24", "24 clips"], "wrong": ["24.4", "20"]},
    "4 × 500 = 2,000": {"right": ["2000", "2 000", "2 thousand"], "wrong": ["2.000"]},
    "2 × 150 K = 300 K": {"right": ["26.85 °C", "80.3 °F"], "same_scale": ["300 °C"]},
    "1234 × 2 ≈ 2,500": {"right": ["2468", "2470", "2.5k"], "wrong": ["2436", "2440", "2510"]},
    "1000 / 3 ≈ 333": {"right": ["333.3"], "rough": ["330"], "wrong": ["333.6", "334"]},
    "2 × 819.2 m = 1,638.4 m": {"right": ["1640 m"], "rough": ["1600 m"], "wrong": ["1630 m"]},
    "7 × 143 = 1001": {"wrong": ["1000"]},
    "2 × 650 million = 1.3 billion": {"right": ["1.3B", "1300M", "1.3 bn", "1.3*10**9"]},
    "2 × 5 N·m = 10 N·m": {"right": ["10 N.m", "10 N-m", "10 newton-metres"]},
    "2 × 600 Hz = 1200 Hz": {"right": ["1200 1/s", "72000 RPM"], "wrong": ["1200 mHz"]},
    "2 × 10 °C = 20 °C": {"right": ["20 ºC", "20 degC", "20 degrees Celsius"]},
    "5 − 5 = 0": {"right": ["0", "0.0"], "wrong": ["0.1"]},
}
VIEWS = [(False, "light"), (True, "dark")]


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve):
    project = Project(tmp_path_factory.mktemp("practice"))
    project.configure(theme=LIGHT_AND_DARK, site_url=serve(project.site))
    answers = "".join(EXERCISE.format(n, answer) for n, answer in enumerate(ANSWERS))
    lessons = {"rates": RATES, "masse": GERMAN, "arabic": ARABIC, "answers": answers}
    for name, text in lessons.items():
        project.lesson(name, text)
    project.build("--strict")
    return project.site


def highlighted(page):
    return page.locator(".lp-input")


@pytest.mark.parametrize(("phone", "scheme"), VIEWS)
def test_a_number_opens_its_working_which_leads_on(visit, site, serious_violations, phone, scheme):
    page = visit(site, "learn/rates/", phone=phone, scheme=scheme, has_touch=phone)
    number, notes = page.locator(".lp-result", has_text="3.5"), page.locator(":popover-open")
    number.tap() if phone else number.click()
    expect(notes).to_contain_text("7 × 30 s = 3.5 min")
    expect(highlighted(page)).to_have_text(["30"])
    notes.get_by_role("button", name="30 s").press("Enter")
    expect(notes.filter(has_text="150 MB ÷ 40 Mbit/s = 30 s")).to_be_in_viewport(ratio=1)
    expect(highlighted(page)).to_have_text(["150", "40"])
    assert serious_violations(page) == []
    page.keyboard.press("Escape")
    expect(highlighted(page)).to_have_text(["30"])
    page.keyboard.press("Escape")
    expect(highlighted(page)).to_have_count(0)


def test_plain_equations_and_formulas_are_targets_too(visit, site):
    page = visit(site, "learn/rates/")
    page.get_by_text("408", exact=True).click()
    ranges = "[...CSS.highlights.get('lp-input') ?? []]"
    page.wait_for_function(f"{ranges}.length")
    texts = f"{ranges}.map(r => r.startContainer.data.slice(r.startOffset, r.endOffset))"
    assert page.evaluate(texts) == ["12", "34"]
    page.keyboard.press("Escape")
    page.locator("mn", has_text="66.7").click()
    expect(page.locator(":popover-open")).to_contain_text("200 ÷ 3 ≈ 66.67")
    page.keyboard.press("Escape")
    page.locator(".lp-equation math").last.click()
    expect(highlighted(page).locator("mtable")).to_be_visible()


def test_kinds_of_number_differ_by_more_than_colour(visit, site):
    page = visit(site, "learn/rates/")
    style = "e => getComputedStyle(e).textDecorationStyle"
    for scope in (".lp-lesson > p", ".lp-legend"):
        kinds = (".lp-result.lp-confirmed", ".lp-result.lp-unchecked", ".lp-given")
        styles = [page.locator(f"{scope} {kind}").first.evaluate(style) for kind in kinds]
        assert styles == ["dotted", "dashed", "solid"]
    invented = page.locator(".lp-equation").first
    expect(invented).to_contain_text("Given")
    expect(invented.locator(".lp-mark")).to_have_count(0)
    # Only the entry about checks: a hash may hold any digits.
    expect(page.locator(".lp-colophon dd").first).not_to_contain_text("42")


def test_marks_hints_and_solutions_work_without_scripts(visit, site):
    page = visit(site, "learn/rates/", java_script_enabled=False)
    page.locator(".lp-result", has_text="3.5").click()
    expect(page.get_by_text("7 × 30 s")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_label("Your answer")).to_be_hidden()
    page.get_by_text("Solution", exact=True).click()
    expect(page.get_by_text("Divide the size")).to_be_visible()


@pytest.mark.parametrize(("phone", "scheme"), VIEWS)
def test_an_answer_is_judged_kept_and_counted(visit, site, serious_violations, phone, scheme):
    page = visit(site, "learn/rates/", phone=phone, scheme=scheme)
    root, exercise = page.url.removesuffix("learn/rates/"), page.locator(".lp-exercise").first
    for typed, words in (("30", "Add the unit."), ("3 s", "Not quite"), ("0,5 min", "Correct.")):
        exercise.get_by_label("Your answer").fill(typed)
        page.keyboard.press("Enter")
        expect(exercise.get_by_role("status")).to_contain_text(words)
    exercise.get_by_text("Hint").click()
    expect(exercise.get_by_text("A byte is 8 bits.")).to_be_visible()
    page.get_by_label("I have done this").check()
    assert serious_violations(page) == []
    page.goto(root + "course/")
    expect(page.locator("li:has(> .lp-progress)")).to_have_text("Rates◐ 2 of 3 done")
    page.locator(".lp-lessons").get_by_role("link", name="Rates").click()
    expect(exercise.get_by_role("status")).to_have_text("Correct.")
    page.get_by_label("42").check()
    page.locator(".lp-quiz").get_by_role("button", name="Check answer").click()
    page.goto(root + "course/map/")
    expect(page.locator(".lp-map text:has(.lp-progress)")).to_have_text("✓ 3/3 Rates")
    assert serious_violations(page) == []


def test_equal_values_in_other_units_and_spellings(visit, site):
    page = visit(site, "learn/answers/")
    judge = """async (form, texts) => {
        const { judge } = await import(new URL(form.dataset.script, location.href));
        return texts.map((text) => judge(text, JSON.parse(form.dataset.key))[0]);
    }"""
    found, expected = {}, {}
    for form, (answer, cases) in zip(
        page.locator(".lp-answer").all(), ANSWERS.items(), strict=True
    ):
        own = {(answer, text): verdict for verdict, texts in cases.items() for text in texts}
        found |= zip(own, form.evaluate(judge, [text for _, text in own]), strict=True)
        expected |= own
    assert (
        json.dumps([(case, found[case]) for case in found if found[case] != expected[case]]) == "[]"
    )


def test_a_calculation_with_units_keeps_its_order_among_arabic_words(visit, site):
    page = visit(site, "learn/arabic/", java_script_enabled=False)
    page.locator(".lp-solution summary").click()
    lefts = page.locator(".lp-solution p").evaluate("""(paragraph) => {
        const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT), lefts = [];
        for (let node; (node = walker.nextNode()); )
            for (const { index } of node.data.matchAll(/[0-9a-z]/g)) {
                const range = new Range();
                range.setStart(node, index);
                range.setEnd(node, index + 1);
                lefts.push(range.getBoundingClientRect().left);
            }
        return lefts;
    }""")
    assert len(lefts) == len("2125kg25kg") and lefts == sorted(lefts)


@pytest.mark.parametrize(("lesson", "typed"), [("masse", "2500 Gramm"), ("arabic", "2500 غرام")])
def test_units_by_their_names_in_the_lessons_language(visit, site, lesson, typed):
    page = visit(site, f"learn/{lesson}/")
    page.locator(".lp-answer input").fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator(".lp-exercise")).to_have_attribute("data-verdict", "right")


def test_checking_recovers_when_the_network_does(visit, site):
    page = visit(site, "learn/masse/")
    box, status = page.locator(".lp-answer input"), page.locator(".lp-answer [role=status]")
    page.context.set_offline(True)
    box.fill("2.500 g")
    box.press("Enter")
    expect(page.locator(".lp-exercise")).to_have_attribute("data-verdict", "failed")
    page.context.set_offline(False)
    box.press("Enter")
    expect(status).to_have_text("Richtig.")


@pytest.mark.parametrize(("phone", "scheme"), VIEWS)
def test_a_right_to_left_lesson(visit, site, serious_violations, phone, scheme):
    page = visit(site, "learn/rates/", phone=phone, scheme=scheme)
    page.wait_for_load_state("networkidle")
    # By instant navigation, which would keep the page's language and direction.
    page.locator(".lp-onward a").click()
    expect(page.locator("html")).to_have_attribute("lang", "ar")
    expect(page.locator("body")).to_have_css("direction", "rtl")
    expect(page.locator(".lp-code pre")).to_have_css("direction", "ltr")
    page.locator(".lp-result", has_text="30").click()
    expect(page.locator(":popover-open .lp-working")).to_have_css("direction", "ltr")
    expect(page.locator(":popover-open")).to_be_in_viewport(ratio=1)
    expect(page.locator(".lp-colophon h2")).to_have_text("عن هذا الدرس")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_violations(page) == []

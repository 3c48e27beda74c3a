"""Quizzes as authors write them, and structure restored in flattened records."""

import pytest

QUIZ = """
**Quiz:** What is the *product*?

```text
6 times 7
```

- [ ] 6 × 7 = 48, zebra
  > No zebra: 6 × 8 = 48.
- [x] 6 × 7 = 42

<details><summary>Why</summary>

Since 7 × 6 = 42.

</details>

After.
"""
FLATTENED = """
# Pumps

Learning objectiveSize a pump.

Symbols and units

Q\\_in

Flow into the tank

litres per second

h

Head

metres

The head is measured from the inlet.

It rises with speed.

It falls with flow.

## Specifications and interfaces

Power

2 kW

At full speed.

### Interfaces

Main tank Input

Water

### What is twice three?

1.  2 × 3 = 5, zebra
2.  Six

Answer and reasoning

Six

Three and three.

## Later
"""


def test_a_quiz_is_read_whole(page):
    lesson = page(QUIZ)
    (quiz,) = lesson.data["quiz"]
    assert quiz["question"] == "What is the product?\n\n6 times 7"
    assert quiz["options"] == [
        {"text": "6 × 7 = 48, zebra", "correct": False, "feedback": "No zebra: 6 × 8 = 48."},
        {"text": "6 × 7 = 42", "correct": True, "feedback": None},
    ]
    assert quiz["reasoning"] == "Since 7 × 6 = 42."
    assert lesson.record["content"][quiz["start"] : quiz["end"]].endswith("</details>")
    assert lesson.text.endswith("</details></form>\n<p>After.</p>")


def test_wrong_options_are_neither_claims_nor_searchable(page):
    lesson = page(QUIZ)
    assert lesson.faults == []
    assert [text for text, _ in lesson.claims] == ["6 × 8 = 48", "6 × 7 = 42", "7 × 6 = 42"]
    assert "zebra" not in lesson.search and "product" in lesson.search


def test_no_mark_gives_the_answer_away(page):
    lesson = page(QUIZ)
    assert "<span>6 × 7 = 42</span>" in lesson.text
    assert lesson.html.count("6 × 7 = 42") == 1 and "no mark" not in lesson.html


def test_several_right_options_give_check_boxes(page):
    text = page("**Quiz:** Even?\n- [x] 2\n- [ ] 3\n- [X] 4\n\n> Halve them.").text
    assert text.count('type="checkbox"') == 3
    assert "Answer: A, C</strong></p><p>Halve them." in text


@pytest.mark.parametrize(
    ("text", "code", "severity"),
    [
        ("**Quiz:** Which?\n\n- [ ] a\n- [ ] b", "quiz-no-answer", "error"),
        ("**Quiz:** Which?\n\n- [x] a\n- b", "quiz-options", "error"),
        ("**Quiz:** Which?\n\n- a\n- b", "quiz-options", "warning"),
        ("Which?\n\n- [x] a\n- [ ] b", "quiz-unmarked", "warning"),
    ],
)
def test_faulty_quizzes(page, text, code, severity):
    assert [(d.code, d.severity) for d in page(text).outcome.diagnostics] == [(code, severity)]


def test_a_task_list_is_checked_like_any_text(page):
    assert page("To do:\n\n- [ ] 6 × 7 = 48\n- [x] b").faults == [("claim-refuted", 3)]


@pytest.mark.parametrize("kind", ["foreign", "page"])
def test_flattened_structure_is_restored(request, kind):
    lesson = request.getfixturevalue(kind)(FLATTENED)
    assert lesson.faults == [] and lesson.claims == []
    assert lesson.record["content"] == FLATTENED.strip()
    assert [symbol["symbol"] for symbol in lesson.data["symbols"]] == ["Q_in", "h"]
    assert [option["correct"] for option in lesson.data["quiz"][0]["options"]] == [False, True]
    for html in (
        "<strong>Learning objective</strong> Size a pump.",
        "<var>Q<sub>in</sub></var></th><td>Flow into the tank</td>",
        "<p>The head is measured from the inlet.</p>",
        "Power</th><td>2 kW</td><td>At full speed.</td>",
        "Main tank</th><td>Input</td><td>Water</td>",
        "<p>Three and three.</p>\n</details>",
    ):
        assert html in lesson.text
    assert "zebra" not in lesson.search


def test_prose_under_the_same_labels_stays_prose(foreign):
    lesson = foreign("""
        ## Specifications

        The pump is small.

        It is quiet.

        It is cheap.

        ### Which?

        1. One
        2. Two

        Answer and reasoning

        Neither.
    """)
    assert "<table" not in lesson.text and "<form" not in lesson.text
    assert [code for code, _ in lesson.faults] == ["quiz-not-restored"]


def test_the_reference_record(page, shared):
    data = (shared / "reference/atlas-lesson-embedding.json").read_bytes()
    lesson = page(data, name="a.json")
    assert len(lesson.data["symbols"]) == 15 and lesson.text.count("<table") == 4
    answers = [[option["correct"] for option in quiz["options"]] for quiz in lesson.data["quiz"]]
    assert answers == [[True, False, False], [False, False, True]]
    assert data in lesson.bundle.files.values()
    assert "mathsf" not in lesson.search
    assert lesson.data["quiz"][0]["options"][1]["text"] not in lesson.search

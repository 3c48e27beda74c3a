"""None of these texts is among those that the weights were fitted on."""

import pytest

from lessonpress.base.source_edits import with_fixes
from lessonpress.model.settings import Options, Settings
from lessonpress.publish.check_text import LessonText, check_text
from lessonpress.publish.discovery import LessonFile
from lessonpress.publish.suggest import suggest_for

TABLE = "| Chips | Each | Memory |\n|--|--|--|\n| 4 | 16 GB | 64 GB |\n| 6 | 24 GB | 144 GB |\n"


def suggested(text, **options):
    """The proposal and the new text, which is sound and gets no more."""

    def lesson(data):
        settings = Settings(site_url="https://example.org/", options=Options(**options))
        return LessonText(LessonFile("a.md", "a.md"), data, None, settings)

    data = f"# Title\n\n{text}\n".encode()
    proposal = suggest_for(lesson(data))
    data = with_fixes(data, proposal.insertions)
    assert check_text(lesson(data)).report.diagnostics == []
    assert suggest_for(lesson(data)).suggestions == []
    return proposal.suggestions, data.decode()


@pytest.mark.parametrize(
    ("text", "result", "inputs"),
    [
        ("Copying 96 GB at 12 GB/s takes 8 s.", "8", "96 12"),
        ("A lamp of 60 W that burns for 50 hours uses 3 kWh.", "3", "60 50"),
        ("There are 17 crates with 23 jars each, so we have 391 jars.", "391", "17 23"),
        ("The tank holds 850 litres. We drain 175 litres, leaving 675 litres.", "675", "850 175"),
        ("We tested 320 parts and 28 broke. The failure rate is 8.75%.", "8.75", "320 28"),
        ("A seat costs $84. With 15% off, it costs $71.40.", "71.40", "84 15"),
        ("The port moves 200 Gbit/s. It gives us 25 GB/s.", "25", "200"),
        ("It took 21 s, 24 s, 29 s and 27 s. The mean is 25.25 s.", "25.25", "21 24 29 27"),
        ("It gets \\[1,2\\] and \\[3,−1\\]. Its gradient is \\[4,1\\].", "[4,1]", "[1,2] [3,−1]"),
        ("The softmax of [1,2] is [0.27,0.73].", "[0.27,0.73]", "[1,2]"),
        ("The vector [5,12] has a norm of 13.", "13", "[5,12]"),
        ("A probability of 0.3 gives a loss of 1.204 nats.", "1.204", "0.3"),
        ("Copying **96 GB** at `12 GB/s` takes $8\\text{ s}$.", "8", "96 12"),
        ("So 64 × 75 = 4,800 bytes. At 25 bytes/s that takes 192 s.", "192", "4,800 25"),
        ("The index takes 4,816 MB.\n\nAn index of 4,816 MB fits.", "4,816", "4,816"),
        ("Ann has 37 pens, and Bo has twice as many. So Bo has 74 pens.", "74", "37 twice"),
        ("A 9 V battery across 450 Ω drives 20 mA.", "20", "9 450"),
        ("The baseline takes 120 ms and ours takes 40 ms, a speedup of 3×.", "3", "120 40"),
        (TABLE + "| 3 | 80 GB | 240 GB |", "Memory", "Chips Each"),
    ],
)
def test_finds(text, result, inputs):
    [found], _ = suggested(text)
    assert found.number.text == result
    assert sorted(number.text for number in found.inputs) == sorted(inputs.split())


@pytest.mark.parametrize("mark", ["**", "__", "***", "*"])
def test_a_comment_goes_after_the_emphasis_of_a_header(mark):
    _, text = suggested(TABLE.replace("Memory", f"{mark}Memory{mark}") + "| 3 | 80 GB | 240 GB |")
    assert f"| {mark}Memory{mark}<!-- = Chips * Each --> |" in text


def test_an_operand_is_not_derived_from_its_own_sum():
    found, _ = suggested("It gets [1,2] and [3,−1], in all [4,1].\n\nNow take [1,2] again.")
    assert [each.number.text for each in found] == ["[4,1]"]


@pytest.mark.parametrize(
    "text",
    [
        "We have 2 cats and 4 dogs. The house has 8 windows and 6 doors.",
        "The chapter has 12 sections. It cites 4 books and 48 papers.",
        "We saw 7 crashes in March and 9 in April. The team has 16 people.",
        "Try sizes of 16, 32, 64 or 128, on 2 or 4 workers.",
        "Copying 96 GB at 12 GB/s takes 9 s.",
        "Copying 96 GB at 12 Gbit/s takes 8 s.",
        "In 2019 and 2024, Python 3.11 ran GPT-2 for 5 days.",
        "Copying 96 GB at 12 GB/s takes ~~8 s~~ a while.",
        "So 17 × 23 = 391 jars.",
        "```\nCopying 96 GB at 12 GB/s takes 8 s.\n```",
        "| A | B | C |\n|--|--|--|\n| 1 | 2 | 2 |\n| 2 | 2 | 4 |",
        "It is 1e300 or 1e-300 or 0, and [1e308, 2] plus [1e308, 3] is [7, 5].",
    ],
)
def test_stays_silent(text):
    assert suggested(text)[0] == []


def test_names_are_reused_and_never_taken_over():
    text = "A disk of 7 TB<!-- as rate -->.\n\n"
    text += "A file of 150 MB<!-- as payload --> at 25 MB/s takes 6 s."
    [found], _ = suggested(text)
    assert found.formula.startswith("payload / ") and found.formula != "payload / rate"
    text = "Over the link, a file of 175 MB arrives in 35 seconds."
    [found], written = suggested(text, constants={"link_rate": "40 Mbit/s"})
    assert (found.formula, len(found.inputs)) == ("file_size / link_rate", 1)
    assert written.count("<!--") == 2


def test_a_result_is_named_for_the_next():
    text = "We buy 17 crates of 23 jars, so we have 391 jars. We sell 58 jars, leaving 333 jars."
    assert "391 jars<!-- = crates * jars as total_jars -->" in suggested(text)[1]


def test_a_decimal_comma():
    [found], _ = suggested("Copying 9,6 GB at 1,5 GB/s takes 6,4 s.", decimal_comma=True)
    assert found.number.text == "6,4"


def test_a_comment_takes_the_number_in_words_that_it_touches():
    text = (
        "Take 12 more than three<!-- as few -->, a third<!-- as part --> of it, and twenty "
        "four<!-- as many -->. That is 24<!-- = few * part * many -->."
    )
    assert suggested(text)[0] == []


def test_a_solution_that_is_held_back_gets_its_formula():
    text = "**Exercise:** We have 17 crates of 23 jars. How many jars?\n\n"
    text += "<details><summary>Solution</summary>\n\nIn total there are 391 jars.\n\n</details>"
    [found], _ = suggested(text, solutions="hidden")
    assert found.formula == "crates * jars"

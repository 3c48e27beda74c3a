"""The rule for a quiz."""

from typing import NamedTuple
from zlib import crc32

from lessonpress.model.structures import Option, Quiz, paragraph_at
from lessonpress.readers.markdown.quizzes import question_text
from lessonpress.render.lesson.writer import Writer, Written, block


class OptionHtml(NamedTuple):
    letter: str
    correct: bool
    html: str
    """Of its first paragraph, which labels its input."""
    rest_html: str
    feedback_html: str


def quiz_form(quiz: Quiz, writer: Writer, index: int) -> Written:
    tokens, first = writer.tokens, quiz.question.start
    anchor, question, rest = f"lp:quiz-{index}", None, ""
    if tokens[first].type == "heading_open":
        anchor = writer.headings[id(tokens[first])][1].anchor
    else:
        question = writer.inline.html(question_text(tokens[first + 1]))
        rest = writer.html(quiz.question[3:])
    options = [_option(writer, option, number) for number, option in enumerate(quiz.options)]
    key, reasoning = _key(writer, quiz), writer.html(quiz.reasoning)
    html = block("quiz.form", quiz, key, anchor, question, rest, options, reasoning)
    return html, quiz.tokens.stop


def _option(writer: Writer, option: Option, number: int) -> OptionHtml:
    inline, searchable = writer.inline, len(writer.inline.search)
    # A mark would give the right option away.
    inline.shows_marks = False
    first = paragraph_at(writer.tokens, option.label.start)
    text = inline.html(first.children) if first else ""
    rest = writer.html(option.label[3:] if first else option.label)
    inline.shows_marks = True
    feedback = writer.html(option.feedback)
    if not option.correct:
        inline.search[searchable:] = [""] * (len(inline.search) - searchable)
    letter = chr(ord("A") + number) if number < 26 else str(number + 1)
    return OptionHtml(letter, option.correct, text, rest, feedback)


def _key(writer: Writer, quiz: Quiz) -> str:
    """A saved answer survives edits elsewhere in the lesson, but not edits to its quiz."""
    spans = [quiz.question, *(option.label for option in quiz.options)]
    words = [writer.tokens[index].content for span in spans for index in span]
    return f"{crc32(chr(0).join(words).encode()):08x}"

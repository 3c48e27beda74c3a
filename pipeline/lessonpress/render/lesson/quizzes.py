"""The rule for a quiz."""

from typing import NamedTuple
from zlib import crc32

from lessonpress.model.structures import Option, Quiz, paragraph_at
from lessonpress.readers.markdown.quizzes import question_text
from lessonpress.render.lesson.writer import Writer


class QuestionHtml(NamedTuple):
    anchor: str
    is_heading: bool
    """A heading has been written already."""
    html: str = ""
    rest_html: str = ""


class OptionHtml(NamedTuple):
    letter: str
    correct: bool
    html: str
    """Of its first paragraph, which labels its input."""
    rest_html: str
    feedback_html: str


def quiz_form(quiz: Quiz, writer: Writer, index: int) -> int:
    tokens, first = writer.tokens, quiz.question.start
    if tokens[first].type == "heading_open":
        question = QuestionHtml(writer.headings[id(tokens[first])][1].anchor, True)
    else:
        text = writer.inline.html(question_text(tokens[first + 1]))
        question = QuestionHtml(f"lp:quiz-{index}", False, text, writer.html(quiz.question[3:]))
    options = [_option(writer, option, number) for number, option in enumerate(quiz.options)]
    reasoning = writer.html(quiz.reasoning)
    writer.write_macro("quiz.form", quiz, _key(writer, quiz), question, options, reasoning)
    return quiz.tokens.stop


def _letter(number: int) -> str:
    return chr(ord("A") + number) if number < 26 else str(number + 1)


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
    return OptionHtml(_letter(number), option.correct, text, rest, feedback)


def _key(writer: Writer, quiz: Quiz) -> str:
    """A saved answer survives edits elsewhere in the lesson, but not edits to its quiz."""
    spans = [quiz.question, *(option.label for option in quiz.options)]
    words = [writer.tokens[index].content for span in spans for index in span]
    return f"{crc32(chr(0).join(words).encode()):08x}"

"""A quiz as a form. lesson-quizzes.js judges it; with no script, the answer opens below it."""

from zlib import crc32

from lessonpress.model.structures import Option, Quiz, paragraph_at
from lessonpress.readers.markdown.quizzes import question_text
from lessonpress.render.lesson.writer import Writer


def quiz_form(quiz: Quiz, writer: Writer, index: int) -> int:
    tokens, name = writer.tokens, f"lp:quiz-{index}"
    first = quiz.question.start
    if tokens[first].type == "heading_open":
        question, named_by = "", writer.headings[id(tokens[first])][1].anchor
    else:
        text = writer.prose.html(question_text(tokens[first + 1]))
        question = f'<p class="lp-question" id="{name}">{text}</p>{writer.html(quiz.question[3:])}'
        named_by = name
    right = [_letter(number) for number, option in enumerate(quiz.options) if option.correct]
    kind = "checkbox" if len(right) > 1 else "radio"
    options = "".join(
        _option(writer, option, number, kind) for number, option in enumerate(quiz.options)
    )
    answer = "" if quiz.states_answer else f"<p><strong>Answer: {', '.join(right)}</strong></p>"
    summary = "Answer and reasoning" if quiz.reasoning else "Answer"
    hint = '<p class="lp-quiz-hint">Choose all that apply.</p>' * (kind == "checkbox")
    writer.out.append(
        f'<form class="lp-quiz" data-quiz="{_key(writer, quiz)}" autocomplete="off">{question}'
        f'{hint}<fieldset aria-labelledby="{named_by}">{options}</fieldset>'
        '<p class="lp-quiz-actions" hidden><button>Check answer</button> '
        '<button type="reset" hidden>Clear</button> <span role="status"></span></p>'
        f'<details class="lp-fold"><summary>{summary}</summary>{answer}'
        f"{writer.html(quiz.reasoning)}</details></form>\n"
    )
    return quiz.tokens.stop


def _letter(number: int) -> str:
    return chr(ord("A") + number) if number < 26 else str(number + 1)


def _option(writer: Writer, option: Option, number: int, kind: str) -> str:
    prose, searchable = writer.prose, len(writer.prose.search)
    # A mark would give the right option away.
    prose.shows_marks = False
    first = paragraph_at(writer.tokens, option.label.start)
    text = prose.html(first.children) if first else ""
    rest = writer.html(option.label[3:] if first else option.label)
    prose.shows_marks = True
    feedback = writer.html(option.feedback)
    if not option.correct:
        prose.search[searchable:] = [""] * (len(prose.search) - searchable)
    return (
        f'<div class="lp-option"{" data-right" * option.correct}><label>'
        f'<input type="{kind}" name="option" value="{number}">'
        f'<span class="lp-letter">{_letter(number)}</span> <span>{text}</span></label>{rest}'
        + (f'<div class="lp-feedback">{feedback}</div>' if feedback else "")
        + "</div>"
    )


def _key(writer: Writer, quiz: Quiz) -> str:
    """A saved answer survives edits elsewhere in the lesson, but not edits to its quiz."""
    spans = [quiz.question, *(option.label for option in quiz.options)]
    words = [writer.tokens[index].content for span in spans for index in span]
    return f"{crc32(chr(0).join(words).encode()):08x}"

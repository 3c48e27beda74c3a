"""What looks like a solution, but is no exercise's and so could not be held back."""

import re
from collections.abc import Iterator

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.model.document import Document
from lessonpress.model.structures import paragraph_at
from lessonpress.readers.markdown.folds import SOLUTION

SUMMARY = re.compile(r"<summary\b.*?(?:</summary>|$)", re.IGNORECASE | re.DOTALL)
RUN_IN_TITLE = re.compile(
    r"[*_]{0,3}(?:worked )?(?:solution|answer)s?(?: to [^:\n]{1,30}| [\d.]+)?[*_:.]", re.IGNORECASE
)
MESSAGE = "This looks like a solution, but is not read as one, so it would be published."
HINT = (
    "Put it after an **Exercise:**, between <details><summary>Solution</summary> and </details>,"
    " with blank lines around both. If it is no solution, give it another title."
)


def stray_solutions(document: Document) -> Iterator[Diagnostic]:
    """A quiz's reasoning is no solution."""
    tokens, exercises = document.tokens, document.exercises
    known = {index for quiz in document.quizzes for index in quiz.tokens}
    known |= {fold.tokens.start for exercise in exercises for fold in exercise.folds}
    known |= {index for e in exercises for fold in e.solutions for index in fold.tokens}
    # A fold with any other title, just where the solution belongs, is likely to be it.
    unsolved = {index for e in exercises if not e.solutions for index in (*e.tokens, e.tokens.stop)}
    for index, token in enumerate(tokens):
        if index in known:
            continue
        if inline := paragraph_at(tokens, index):
            is_stray = bool(RUN_IN_TITLE.match(inline.content)) or _has_summary(inline.content)
        elif token.type == "callout_open":
            is_stray = bool(SOLUTION.search(document.text, *document.first_line(token)))
            is_stray |= index in unsolved and token.markup.startswith("???")
        elif token.type == "heading_open":
            is_stray = bool(exercises and SOLUTION.fullmatch(tokens[index + 1].content))
        elif token.type == "html_block":
            is_stray = _has_summary(token.content)
            is_stray |= index in unsolved and "<details" in token.content
        else:
            continue
        if is_stray:
            place = document.place(*document.first_line(token))
            yield Diagnostic("solution-not-held-back", place, MESSAGE, HINT)


def _has_summary(html: str) -> bool:
    return any(SOLUTION.search(summary) for summary in SUMMARY.findall(html))

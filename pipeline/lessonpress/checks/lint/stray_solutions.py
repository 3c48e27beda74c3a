"""What looks like a solution, but is no exercise's and so could not be held back."""

import re
from collections.abc import Iterator
from functools import cache

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.base.messages import catalogue
from lessonpress.base.resources import SITE
from lessonpress.model.document import Document
from lessonpress.model.structures import paragraph_at
from lessonpress.readers.markdown.exercises import END

SUMMARY = re.compile(r"<summary\b.*?(?:</summary>|$)", re.IGNORECASE | re.DOTALL)
MESSAGE = "This looks like a solution, but is not read as one, so it would be published."
HINT = (
    "Put it after an **Exercise:**, between <details><summary>Solution</summary> and </details>,"
    " with blank lines around both. If it is no solution, give it another title, or end the"
    f" exercise above it with {END}."
)


class _Titles:
    """Patterns for the titles of solutions, in every language that ships."""

    def __init__(self) -> None:
        languages = sorted(file.stem for file in (SITE / "messages").glob("*.yml"))
        keys = ("exercise.solution", "exercise.answer")
        words = {str(catalogue(tag)[key]).rstrip(":：\xa0") for tag in languages for key in keys}
        word = rf"(?:{'|'.join(sorted(words))})(?:e?s|en)?"
        title = (
            rf"(?:(?:worked|model|sample|full|final) )?{word}(?: key)?"
            r"(?: (?:to|for) [^:\n]{1,30}| [\d.]+[a-z]?| ?\([^()\n]{1,30}\))?"
        )
        self.word = re.compile(rf"\b{word}\b", re.IGNORECASE)
        self.heading = re.compile(
            rf"[\d. *_]{{0,12}}{title}[*_:：]{{0,4}}(?: ?\{{.*\}})?", re.IGNORECASE
        )
        self.run_in = re.compile(
            rf"(?:\A|<!--\s*)[*_]{{0,3}}{title} ?[*_:：.]"
            rf"|\A\[!\w+\][+-]? {title}$"
            rf"|^[*_]{{0,3}}{title}[*_]{{0,3}} ?[:：]"
            rf"|(?:\*\*|__){title}(?:[:：]|(?:\*\*|__)[:：])",
            re.IGNORECASE | re.MULTILINE,
        )

    def found_in(self, text: str) -> bool:
        summaries = SUMMARY.findall(text)
        return bool(self.run_in.search(text)) or any(map(self.word.search, summaries))


_titles = cache(_Titles)


def stray_solutions(document: Document) -> Iterator[Diagnostic]:
    """A quiz's reasoning is no solution."""
    tokens, exercises, titles = document.tokens, document.exercises, _titles()
    known = {index for quiz in document.quizzes for index in quiz.tokens}
    known |= {fold.tokens.start for exercise in exercises for fold in exercise.folds}
    known |= {index for e in exercises for fold in e.solutions for index in fold.tokens}
    # A fold with any other title, just where the solution belongs, is likely to be it.
    likely = {index for e in exercises if not e.solutions for index in e.tokens}
    likely |= {e.tokens.stop for e in exercises if tokens[e.tokens[-1]].content.strip() != END}
    for index, token in enumerate(tokens):
        if index in known:
            continue
        if inline := paragraph_at(tokens, index):
            is_stray = titles.found_in(inline.content)
        elif token.type == "callout_open":
            is_stray = bool(titles.word.search(document.text, *document.first_line(token)))
            is_stray |= index in likely and token.markup.startswith("???")
        elif token.type == "heading_open":
            is_stray = bool(exercises and titles.heading.fullmatch(tokens[index + 1].content))
        elif token.type == "html_block":
            is_stray = titles.found_in(token.content)
            is_stray |= index in likely and "<details" in token.content
        else:
            continue
        if is_stray:
            place = document.place(*document.first_line(token))
            yield Diagnostic("solution-not-held-back", place, MESSAGE, HINT)

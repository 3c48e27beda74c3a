"""lesson-data/: a lesson's equations, symbols, quiz and claims, in a file named by its hash."""

from collections.abc import Iterator
from typing import Any

from markdown_it.token import Token

from lessonpress.base.encoding import json_bytes
from lessonpress.model.claims import Claim, Span
from lessonpress.model.document import Document
from lessonpress.model.lesson import Lesson
from lessonpress.model.passages import inline_passage
from lessonpress.model.published_checks import PublishedChecks
from lessonpress.model.structures import LooseTable, Quiz, block_end, blocks_in
from lessonpress.readers.markdown.quizzes import question_text

SYMBOL_HEADERS = {
    (first, second, *unit)
    for first in ("symbol", "symbols")
    for second in ("meaning", "description", "definition")
    for unit in ((), ("unit",), ("units",), ("shape",), ("unit or shape",), ("shape or unit",))
}
SPECIFICATION_HEADERS = ("specification", "property", "parameter")


def table_kind(tokens: list[Token], table: int) -> str:
    row = tokens[table + 2 : block_end(tokens, table + 2)]
    header = tuple([token.content.strip("*_").lower() for token in row if token.type == "inline"])
    if header in SYMBOL_HEADERS:
        return "symbols"
    return "specification" if header[0] in SPECIFICATION_HEADERS else "plain"


def artifact_bytes(lesson: Lesson, checks: PublishedChecks, private: set[Span]) -> bytes:
    """`private` has the spans of the claims that cannot be recomputed from `checks`."""
    document = lesson.document
    equations = (token for token in document.index.formulas if token.type == "math_block")
    return json_bytes(
        {
            "schemaVersion": 1,
            "id": lesson.record.id,
            "contentHash": lesson.record.content_hash,
            "objective": lesson.front.objective,
            "prerequisites": lesson.front.prerequisites,
            "equations": [_equation(lesson, token) for token in equations],
            "symbols": [_symbol(lesson, row) for row in _symbol_rows(document) if row[0]],
            "quiz": [_quiz(lesson, quiz) for quiz in document.quizzes],
            "claims": [_claim(lesson, c, c.span not in private) for c in lesson.claims],
            "checks": checks,
        }
    )


def _claim(lesson: Lesson, claim: Claim, is_recomputable: bool) -> dict[str, Any]:
    offset = lesson.offset_in_content
    return {
        "kind": claim.kind,
        "name": claim.name,
        "status": claim.status,
        "text": claim.text,
        "start": offset(claim.span[0]),
        "end": offset(claim.span[1]),
        "detail": claim.detail,
        "waiver": claim.waiver,
        "recomputable": is_recomputable,
        "workings": [
            {
                "formula": working.source,
                "inputs": [
                    {"name": given.name, "start": offset(span[0]), "end": offset(span[1])}
                    if (span := given.span)
                    else {"name": given.name}
                    for given in working.inputs
                ],
            }
            for working in claim.workings
        ],
    }


def _equation(lesson: Lesson, token: Token) -> dict[str, Any]:
    numbered = lesson.numbering.equations.get(id(token))
    return {
        "tex": token.content.strip(),
        "number": numbered and numbered.number,
        "anchor": numbered and numbered.anchor,
        **_offsets(lesson, token, token),
    }


def _symbol_rows(document: Document) -> Iterator[list[list[Token]]]:
    tokens = document.tokens
    for table in document.restored:
        if isinstance(table, LooseTable) and table.kind == "symbols":
            yield from table.rows
    for index in document.index.tables:
        if table_kind(tokens, index) == "symbols":
            for body in blocks_in(tokens, index)[1:]:
                for row in blocks_in(tokens, body.start):
                    yield [tokens[cell].children or [] for cell in row[2:-1:3]]


def _offsets(lesson: Lesson, first: Token, last: Token) -> dict[str, int]:
    assert first.map and last.map
    starts, offset = lesson.document.line_starts, lesson.offset_in_content
    return {"start": offset(starts[first.map[0]]), "end": offset(starts[last.map[1]] - 1)}


def _plain(lesson: Lesson, children: list[Token]) -> str:
    """Text with no markup, but for dollar signs around TeX."""
    if len(children) == 1 and children[0].type == "text":
        return children[0].content
    if len(children) == 1 and children[0].type == "math_inline":
        return f"${children[0].content}$"
    passage = inline_passage(children, "paragraph", lesson.document.text)
    runs = ((run.kind, passage.text[run.start : run.end]) for run in passage.runs)
    return "".join(f"${text}$" if kind == "math" else text for kind, text in runs)


def _symbol(lesson: Lesson, row: list[list[Token]]) -> dict[str, Any]:
    first, last = row[0][0].map, next(cell for cell in reversed(row) if cell)[-1].map
    assert first and last
    return {
        "symbol": _plain(lesson, row[0]),
        "meaning": _plain(lesson, row[1]),
        "unit": _plain(lesson, row[2]) if len(row) > 2 else None,
        "start": lesson.offset_in_content(first[0]),
        "end": lesson.offset_in_content(last[1]),
    }


def _quiz(lesson: Lesson, quiz: Quiz) -> dict[str, Any]:
    tokens = lesson.document.tokens

    def text(span: range) -> str:
        parts = []
        for token in tokens[span.start : span.stop]:
            if token.type == "inline":
                is_question = token is tokens[quiz.question.start + 1]
                children = question_text(token) if is_question else token.children
                parts.append(_plain(lesson, children or []))
            elif token.type == "math_block":
                parts.append(f"$${token.content}$$")
            elif token.tag == "code" and not token.info.lower().startswith("check"):
                parts.append(token.content.rstrip())
        return "\n\n".join(parts)

    last = next(tokens[index] for index in reversed(quiz.tokens) if tokens[index].map)
    return {
        "question": text(quiz.question),
        "options": [
            {"text": text(o.label), "correct": o.correct, "feedback": text(o.feedback) or None}
            for o in quiz.options
        ],
        "reasoning": text(quiz.reasoning) or None,
        **_offsets(lesson, tokens[quiz.question.start], last),
    }

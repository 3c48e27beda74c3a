"""`$t = {{ total }}$`: a computed value in a formula. With no spaces, the braces are TeX's."""

import re
from collections.abc import Iterator
from copy import copy

from markdown_it.token import Token

from lessonpress.model.document import Document
from lessonpress.model.edits import Edit

VALUE = r"\{\{ (?! *(?:e|pi) *\}\})(?=[^{}\n]*[A-Za-z])([^{}\\\n]{1,500}) \}\}"


def _written(document: Document, formula: Token) -> Iterator[re.Match[str]]:
    assert formula.map
    start, end = formula.map
    if formula.type == "math_block":
        start, end = document.line_starts[start], document.line_starts[end]
    return re.compile(VALUE).finditer(document.text, start, end)


def placeholders_in_maths(document: Document) -> Iterator[Token]:
    for formula in document.index.formulas if document.origin.is_source else ():
        for match in _written(document, formula) if "{{ " in formula.content else ():
            span, expression = list(match.span()), match[1].strip()
            yield Token("placeholder", "math", 0, map=span, content=match[0], info=expression)


def with_values(
    document: Document, formula: Token, values: dict[int, str], edits: list[Edit]
) -> Token:
    """A copy that prints them. It adds to `edits`."""
    filled, written = copy(formula), _written(document, formula)

    def printed(match: re.Match[str]) -> str:
        source = next(written, None)
        if not source or source.start() not in values:
            return match[0]
        tex = _as_tex(values[source.start()])
        is_argument = match.string[: match.start()][-1:].strip() not in ("", "=", "(")
        edits.append(Edit(*source.span(), f"{{{tex}}}" if is_argument else tex))
        return edits[-1].text

    filled.content = re.sub(VALUE, printed, formula.content)
    filled.meta = {**formula.meta, "written": formula.content}
    return filled


def _as_tex(value: str) -> str:
    value = re.sub(r"[%$&#_{}]", r"\\\g<0>", value.replace("\\", ""))
    if re.search("[A-Za-z]", value):
        return f"\\text{{{value}}}"
    return re.sub(r"(?<=\d),(?=\d)", "{,}", value)

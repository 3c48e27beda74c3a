"""Rules for formulas, whose TeX the reader has already converted to MathML."""

from markdown_it.token import Token

from lessonpress.model.lesson import Lesson
from lessonpress.readers import tex
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson.inlines import InlineWriter
from lessonpress.render.lesson.spans import anchor_link
from lessonpress.render.lesson.writer import Writer, Written
from lessonpress.render.searchable import formula_text
from lessonpress.render.templates import render

PUNCTUATION = tuple(",.;:)?!")
LONG_FORMULA, MANY_ELEMENTS = 40, 14
"""Past either, it may be wider than a phone."""


def math_block(writer: Writer, index: int) -> Written:
    token = writer.tokens[index]
    writer.inline.search.append(formula_text(writer.lesson.formulas[id(token)].mathml))
    html, marks = writer.inline.marked_block(_mathml(writer.lesson, token), *writer.extent(token))
    return _equation(writer.lesson, token, "div", html, marks), index + 1


def math_inline(writer: InlineWriter, token: Token) -> str:
    lesson = writer.lesson
    if reference := tex.REFERENCE.fullmatch(token.content):
        if not (numbered := lesson.numbering.by_label.get(reference[2])):
            return escaped(token.content)
        text = f"({numbered.number})" if reference[1] else numbered.number
        return anchor_link(writer, numbered.anchor, text)
    if tex.is_display(token):
        return _equation(lesson, token, "span", _mathml(lesson, token), "")
    html = _mathml(lesson, token)
    if len(token.content) > LONG_FORMULA or html.count("</m") > MANY_ELEMENTS:
        html = f'<span class="lp-scroll lp-long">{html}</span>'
    # Browsers break no line inside a formula, but may break before the comma after it.
    is_tied = token.map and lesson.document.text.startswith(PUNCTUATION, token.map[1])
    return f'<span class="lp-tied">{html}</span>' if is_tied else html


def _equation(lesson: Lesson, token: Token, tag: str, html: str, marks: str) -> str:
    numbered = lesson.numbering.equations.get(id(token))
    if not html:
        # It only defines commands.
        return ""
    return render("blocks.equation", tag, numbered, html, marks)


def _mathml(lesson: Lesson, token: Token) -> str:
    formula = lesson.formulas[id(token)]
    if formula.fault:
        return render("notes.bad_tex", token.content.strip(), lesson.tex_waivers.get(id(token)))
    return formula.mathml

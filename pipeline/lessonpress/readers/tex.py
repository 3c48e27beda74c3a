"""TeX to MathML, with the parts of LaTeX that people type and math-core lacks."""

import re
from functools import cache
from itertools import accumulate

from markdown_it.token import Token
from math_core import LatexError, LatexToMathML

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.model.document import Document
from lessonpress.model.lesson import Formula
from lessonpress.model.structures import Numbering

MAX_TEX_LENGTH = 20_000
MAX_TEX_NESTING = 100

LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
TAG = re.compile(r"\\tag\*?\s*\{([^{}]*)\}")
REFERENCE = re.compile(r"\\(eq)?ref\s*\{([^{}]*)\}")
NUMBERED = re.compile(r"\\begin\s*\{(?:equation|align|gather|multline)\}")
NO_NUMBER = re.compile(r"\\(?:nonumber|notag)\b")
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{(equation|align|gather|multline|split)\*?\}")
_UNNUMBERED = {"align": "aligned", "split": "aligned"}
_TEXT_WITH_MATHS = re.compile(r"(\\text\w*)\{([^{}$]*)\$([^$]+)\$")
_DEFINITION = re.compile(r"\\(?:(?:re|provide|new)+command|def|let|DeclareMathOperator)\b")
_OPERATOR = re.compile(r"\\DeclareMathOperator(\*?)\s*\{(\\[A-Za-z]+)\}\s*\{([^{}]*)\}")
_NEW_COMMAND = re.compile(r"\\newcommand\s*\{(\\[A-Za-z]+)\}")
_PERCENT = re.compile(r"(?<!\\)%")
_PERCENT_AFTER_NUMBER = re.compile(r"(?<=\d)%")
_MACROS = {
    "mathbbm": r"\mathbb{#1}",
    "mbox": r"\text{#1}",
    "pmb": r"\boldsymbol{#1}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
}
_NESTING = re.compile(r"(\{|\\left\b|\\begin\b)|(\}|\\right\b|\\end\b)|\\.")
_WORD = re.compile(r"\\?[A-Za-z]+|.")
# Chromium misplaces these combining characters, or leaves them out. lesson.css draws them.
_ACCENTS = {
    '<mo stretchy="true">\u0332</mo>': '<mo class="lp-rule" stretchy="false">_</mo>',
    '<mo stretchy="true">\u0302</mo>': '<mo class="lp-hat" stretchy="false">^</mo>',
    '<mo stretchy="false">\u20d7</mo>': '<mo class="lp-vector" stretchy="false">→</mo>',
}
_THOUSANDS = re.compile(r"</mn><mo [^>]*>,</mo><mn>")


def _new_converter(*, keeps_definitions: bool) -> LatexToMathML:
    return LatexToMathML(
        macros=_MACROS,
        fancy_error=False,
        allow_unreliable_rendering=True,
        global_group=keeps_definitions,
    )


_shared_converter = cache(_new_converter)


def convert_formulas(document: Document, numbering: Numbering) -> dict[int, Formula]:
    """By the `id` of each formula's token."""
    formulas = document.index.formulas
    if not formulas:
        return {}
    numbers = {label: numbered.number for label, numbered in numbering.by_label.items()}
    if any(_DEFINITION.search(token.content) for token in formulas):
        convert = _new_converter(keeps_definitions=True).convert_with_global_state
    else:
        convert = _shared_converter(keeps_definitions=False).convert_with_local_state
    converted = {}
    for token in formulas:
        is_display = token.type == "math_block" or token.markup == "$$"
        tex = token.content
        try:
            _check_size(tex)
            tex = _prepared(tex, numbers, is_display=is_display)
            html = convert(tex, displaystyle=is_display)
            if " accent" in html:
                for combining, drawn in _ACCENTS.items():
                    html = html.replace(combining, drawn)
            html = _THOUSANDS.sub(",", html) if "{,}" in tex else html
            converted[id(token)] = Formula(token, html)
        except LatexError as error:
            converted[id(token)] = Formula(token, fault=_fault(document, token, tex, str(error)))
    return converted


def _check_size(tex: str) -> None:
    if len(tex) > MAX_TEX_LENGTH:
        raise LatexError(f"0: It has more than {MAX_TEX_LENGTH:,} characters.")
    if len(tex) > MAX_TEX_NESTING:
        steps = (bool(opens) - bool(closes) for opens, closes in _NESTING.findall(tex))
        if max(accumulate(steps), default=0) > MAX_TEX_NESTING:
            raise LatexError(f"0: It nests more than {MAX_TEX_NESTING} levels deep.")


def _prepared(tex: str, numbers: dict[str, str], *, is_display: bool) -> str:
    """The page numbers equations itself. Line ends stay, so that an error keeps its line."""
    if "%" in tex:
        # As a comment, it would silently take the rest of the line off the page.
        tex = (_PERCENT_AFTER_NUMBER if "\n" in tex.strip() else _PERCENT).sub(r"\\%", tex)
    if "\\" not in tex:
        return tex
    if _DEFINITION.search(tex):
        tex = _OPERATOR.sub(r"\\newcommand{\2}{\\operatorname\1{\3}}", tex)
        # math-core has many commands, such as \R, that LaTeX leaves for authors to define.
        tex = _NEW_COMMAND.sub(r"\\providecommand{\1}{}\\renewcommand{\1}", tex)
    if is_display:
        tex = NO_NUMBER.sub("", TAG.sub("", LABEL.sub("", tex)))
        if "\\begin" in tex:
            tex = _ENVIRONMENT.sub(_unnumbered, tex)
        elif "\\\\" in tex and not _DEFINITION.search(tex):
            # Outside an environment the rows would run together.
            rows = "aligned" if "&" in tex else "gathered"
            tex = f"\\begin{{{rows}}}{tex}\n\\end{{{rows}}}"
    if "ref" in tex:
        tex = REFERENCE.sub(lambda match: _number(match, numbers), tex)
    for _ in range(min(tex.count("$") // 2, 20)):
        tex = _TEXT_WITH_MATHS.sub(r"\1{\2}{\3}\1{", tex)
    return tex


def _unnumbered(match: re.Match[str]) -> str:
    return f"\\{match[1]}{{{_UNNUMBERED.get(match[2], 'gathered')}}}"


def _number(reference: re.Match[str], numbers: dict[str, str]) -> str:
    number = numbers.get(reference[2], "?")
    return f"\\text{{({number})}}" if reference[1] else f"\\text{{{number}}}"


def start_of(formula: Token) -> int:
    """The offset of its TeX."""
    assert formula.map
    is_block = formula.type == "math_block"
    return formula.meta["offset"] if is_block else formula.map[0] + len(formula.markup)


def _fault(document: Document, token: Token, tex: str, error: str) -> Diagnostic:
    start = start_of(token)
    position, _, cause = error.partition(": ")
    cause = cause.replace("\\\\", "\\")
    before = tex[: int(position)] if position.isdigit() else ""
    for _ in range(before.count("\n")):
        start = document.text.find("\n", start, start + MAX_TEX_LENGTH) + 1 or start
    # The line may have lost a prefix or a \label, so look for the word itself.
    word = _WORD.match(tex, len(before))
    end = document.text.find("\n", start)
    earliest = start + len(before.rpartition("\n")[2]) * (tex == token.content)
    offset = max(
        start, document.text.find(word[0] if word else "", earliest, end if end > 0 else None)
    )
    found = word[0] if word and document.text.startswith(word[0], offset) else ""
    place, message = document.place(offset, offset + len(found)), f"The TeX cannot be read. {cause}"
    hint = "Correct the TeX. If these dollar signs are not maths, write them as \\$."
    return Diagnostic("tex-invalid", place, message, document.origin.hint(hint, "the TeX"))

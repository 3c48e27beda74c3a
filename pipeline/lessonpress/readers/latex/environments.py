"""Environments that math-core lacks, as those that it has; and the rows of an equation."""

import re

from lessonpress.readers.latex.scanner import Scanner
from lessonpress.readers.latex.styles import styled

SAME_AS = {
    **dict.fromkeys(("align", "alignat", "alignedat", "flalign", "split", "eqnarray"), "aligned"),
    **dict.fromkeys(("equation", "gather", "multline", "multlined", "displaymath"), "gathered"),
    **dict.fromkeys(("math", "subequations", "center"), "gathered"),
    "tabular": "array",
}
FENCES = {
    "p": ("(", ")"),
    "b": ("[", "]"),
    "B": ("\\{", "\\}"),
    "v": ("|", "|"),
    "V": ("\\|", "\\|"),
}
ROW_PARTS = re.compile(
    r"(\{|\\begin\b)|(\}|\\end\b)|(\\\\\*?(?:\[[^\]]{1,20}\])?|\\cr\b)|\\.|%[^\n]*"
)
WHOLE = re.compile(
    r"(\s*\\begin\s*\{((?:fl)?align(?:ed)?(?:at)?|gather(?:ed)?|eqnarray)(\*?)\}(?:\{\d+\})?)"
    r"(.*)(\\end\s*\{\2\*?\}[\s.,]*)",
    re.DOTALL,
)
RELATION_COLUMN = r"&((?:\s|\{\})*(?:[=<>]|\\[A-Za-z]+|:=)?(?:\s|\{\})*)&"


def begin(scanner: Scanner, keeps_tags: bool) -> str:
    name = scanner.argument().strip()
    plain = name.rstrip("*")
    if plain in ("aligned", "alignedat", "gathered", "array", "tabular"):
        scanner.matched(r"\[[tbc]\]")
    if plain in ("alignat", "alignedat"):
        scanner.argument()
    if plain in ("array", "darray", "tabular"):
        return f"\\begin{{{SAME_AS.get(plain, plain)}}}{{{_columns(scanner.argument())}}}"
    if plain == "eqnarray":
        scanner.push(re.sub(RELATION_COLUMN, r"&\1", scanner.until("\\end")) + "\\end")
    if "matrix" in plain:
        column = scanner.matched(r"\[[lcr]\]")[1:2] if name != plain else ""
        if "small" in plain:
            full = f"{{{plain.replace('small', '')}}}"
            scanner.push(styled("size:70", f"\\begin{full}{_body(scanner)}\\end{full}"))
            return ""
        if column:
            left, right = FENCES.get(plain[0], (".", "."))
            array = f"\\begin{{array}}{{{column * 20}}}{_body(scanner)}\\end{{array}}"
            scanner.push(f"\\left{left}{array}\\right{right}")
            return ""
    return f"\\begin{{{_known(name, keeps_tags)}}}"


def _body(scanner: Scanner) -> str:
    rows = scanner.until("\\end")
    scanner.argument()
    return rows


def end(scanner: Scanner, keeps_tags: bool) -> str:
    return f"\\end{{{_known(scanner.argument().strip(), keeps_tags)}}}"


def _known(name: str, keeps_tags: bool) -> str:
    if keeps_tags and name in ("align*", "gather*"):
        return name
    return SAME_AS.get(name.rstrip("*"), name.rstrip("*"))


def _columns(written: str) -> str:
    repeated = re.sub(r"\*\{(\d\d?)\}\{([^{}]*)\}", lambda m: m[2] * int(m[1]), written)
    return re.sub(r"[pmb]\{[^{}]*\}", "l", re.sub(r"[@!<>]\{(?:[^{}]|\{[^{}]*\})*\}", "", repeated))


def rows_of(tex: str) -> tuple[re.Match[str], list[str]] | None:
    """Of a formula that is one aligned environment: its rows, and the breaks between them."""
    if not (whole := WHOLE.fullmatch(tex)):
        return None
    body, parts, depth, start = whole[4], [], 0, 0
    for part in ROW_PARTS.finditer(body):
        depth += bool(part[1]) - bool(part[2])
        if depth < 0:
            return None
        if part[3] and not depth:
            parts += [body[start : part.start()], part[3]]
            start = part.end()
    return whole, [*parts, body[start:]]

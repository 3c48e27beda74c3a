"""mhchem's `\\ce`: formulas, charges, isotopes, bonds and reactions."""

import re

from lessonpress.readers.latex.scanner import joined

ARROWS = {
    "<=>>": "xrightleftharpoons",
    "<<=>": "xleftrightharpoons",
    "<-->": "xtofrom",
    "<=>": "xrightleftharpoons",
    "<->": "xleftrightarrow",
    "->": "xrightarrow",
    "<-": "xleftarrow",
}
BONDS = {"-": "{-}", "=": "{=}", "#": r"{\equiv}", "1": "{-}", "2": "{=}", "3": r"{\equiv}"}
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_LABEL = rf"\[(?:[^\[\]{{}}]|{_GROUP}|\[[^\[\]]*+\])*+\]"
_ALONE = r"(?<!\S)(?:{})(?!\S)".format
PART = re.compile(
    rf"(?P<arrow>{'|'.join(ARROWS)})(?P<above>{_LABEL})?(?P<below>{_LABEL})?"
    r"|\$(?P<maths>[^$]*)\$"
    rf"|(?P<gas>{_ALONE('[(]?[v^][)]?')})|(?P<operator>{_ALONE('[-+=<>]')})"
    r"|(?P<amount>(?<![^\s*.·])(?:\d+/\d+|\d+(?:\.\d+)?|[nx](?=\s?[A-Z])))"
    rf"|(?P<script>[_^])(?P<value>{_GROUP}|(?<=\^)(?:\d*[-+](?!\d)|[-+]?\d+|[IVX]+)|\d+|\\\w+|.)"
    r"|(?P<count>\d+)|(?P<charge>[-+](?=\s|$|[)\]}]|\((?:aq|[slg])\)|->|<[-=])|\+)"
    rf"|\\bond\{{(?P<bond>[^{{}}]*)\}}|(?P<command>\\(?:[A-Za-z]+(?:{_GROUP})*|.))"
    rf"|(?P<text>{_GROUP})|(?P<letters>[A-Za-z]+)|.",
    re.DOTALL,
)


def chemical(written: str) -> str:
    out: list[str] = []
    scripts = "_^"
    """Those that the last symbol has, or cannot take."""
    for part in PART.finditer(written):
        sign = part["script"] or ("_" if part["count"] else "^" if part["charge"] else "")
        if not sign:
            out.append(_symbol(part))
            scripts = "_^" if part[0].isspace() or part["amount"] or part["arrow"] else ""
            continue
        if sign in scripts:
            out.append("{}")
            scripts = ""
        value = (part["value"] or part[0]).replace("$", "").replace(".", r"\bullet ")
        out.append(f"{sign}{{\\mathrm{{{value}}}}}")
        scripts += sign
    return joined(out)


def _symbol(part: re.Match[str]) -> str:
    if part["arrow"]:
        above, below = (chemical((part[name] or "")[1:-1]) for name in ("above", "below"))
        return f"\\{ARROWS[part['arrow']]}{below and f'[{{{below}}}]'}{{{above}}}"
    if part["maths"] is not None:
        return part["maths"]
    if part["gas"]:
        return r"{\downarrow}" if "v" in part[0] else r"{\uparrow}"
    if part["amount"]:
        return re.sub(r"(\d+)/(\d+)", r"\\tfrac{\1}{\2}", part[0]) + r"\,"
    if part["letters"]:
        is_word = part.string[part.end() : part.end() + 2].strip().isalpha()
        return f"\\mathrm{{{part[0]}}}" + r"\;" * (is_word and part.string[part.end()] == " ")
    if part["text"]:
        return f"\\text{part[0]}"
    if part["bond"] is not None:
        return BONDS.get(part["bond"], r"{\cdots}")
    if part["operator"] or part[0].isdigit():
        return part[0]
    return r"\cdot" if part[0] in "*.·" else BONDS.get(part[0], part[0])

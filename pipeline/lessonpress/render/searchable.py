"""What search indexes of a formula, and of HTML in which an author has excluded some parts."""

import re
from functools import cache

EXCLUDE = "data-search-exclude"
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
NEVER_INDEXED = (
    f"[{EXCLUDE}], a.headerlink, script, style, svg, button, .arithmatex:not(:has(math)), "
    ".lp-option:not([data-right]), .lp-hint, .lp-solution, .lp-byline, [popover]"
)


@cache
def _symbols() -> re.Pattern[str]:
    return re.compile("[Α-ϵℏ∇∞]")


def formula_text(mathml: str) -> str:
    """Its Greek letters and the like. In one line of text, the rest would say something else."""
    symbols: list[str] = [] if mathml.isascii() else _symbols().findall(mathml)
    if len(symbols) == 1 and mathml.count("</m") <= 2:
        return symbols[0]
    return f"… {' '.join(dict.fromkeys(symbols))} …" if symbols else "…"


def searchable_html(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    content = LexborHTMLParser(f"<body>{html}")
    # As in Material, a heading takes its section with it, as far as the next heading.
    for heading in reversed(content.css(f":is({', '.join(HEADINGS)})[{EXCLUDE}]")):
        while (node := heading.next) and node.tag not in HEADINGS:
            node.decompose()
    # Inner ones first, since removing a node frees all that is in it.
    for node in reversed(content.css(f":is({NEVER_INDEXED})")):
        node.decompose()
    for node in reversed(content.css("math")):
        node.replace_with(formula_text(node.html or ""))
    return (content.body and content.body.inner_html) or ""

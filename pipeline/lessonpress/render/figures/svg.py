"""SVG as strings. Colours and fonts come from the css_class sheet, so drawings follow the theme."""

from msgspec import Struct

from lessonpress.render.escaping import escaped

CHARACTER = 7.6
"""About the width of a digit, in the drawing's units."""
LONGEST_LABEL = 24


class Picture(Struct):
    width: float
    height: float
    parts: list[str]
    """An explorer stores each distinct part once."""


def n(coordinate: float) -> str:
    return f"{coordinate:.1f}".removesuffix(".0")


def text(x: float, y: float, words: str, css_class: str = "", turn: int = 0) -> str:
    """It is centred on the point, unless `css_class` is `end` or `start`."""
    kind = f' class="{css_class}"' if css_class else ""
    turned = f' transform="rotate({turn} {n(x)} {n(y)})"' if turn else ""
    return f'<text x="{n(x)}" y="{n(y)}"{kind}{turned}>{escaped(words)}</text>' if words else ""


def path(steps: str, css_class: str, more: str = "") -> str:
    return f'<path class="{css_class}" d="{steps}"{more}/>'


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{n(x)} {n(y)}h{n(width)}v{n(height)}H{n(x)}z"


def short(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else label[: LONGEST_LABEL - 1] + "…"


def width_of(labels: list[str]) -> float:
    """East Asian characters are twice as wide as others."""
    widths = (len(label) + sum(letter > "\u2e7f" for letter in label) for label in labels)
    return CHARACTER * max(widths, default=0)

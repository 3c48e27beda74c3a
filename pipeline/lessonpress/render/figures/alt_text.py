"""A drawing's text alternative."""

from lessonpress.base.messages import message
from lessonpress.model.figures import ChartStyle, Drawing
from lessonpress.numeric.formats import as_axis_labels

MOST_LISTED = 64


def description(style: ChartStyle, drawing: Drawing) -> str:
    height, width = drawing.values.shape
    rows = drawing.values.tolist()
    axes = "x" * bool(style.x_label) + "y" * bool(style.y_label)
    key = f"chart.{style.kind}_{axes}".rstrip("_")
    sentences = [message(key, x=style.x_label, y=style.y_label, rows=height, columns=width)]
    if style.kind == "curve":
        names = drawing.rows or [message("alt.unnamed_curve")] * height
        for name, row in zip(names, rows, strict=True):
            sentences.append(_curve(style, name, drawing.x.tolist(), row))
    elif style.kind == "bars":
        sentences.append(message("alt.bars", values=_listed(style, drawing.columns, rows[0])))
    elif height * width > MOST_LISTED:
        low, high = style.number(min(map(min, rows))), style.number(max(map(max, rows)))
        sentences.append(message("alt.range", low=low, high=high))
    else:
        for label, row in zip(drawing.rows or range(height), rows, strict=True):
            values = _listed(style, drawing.columns, row)
            sentences.append(message("alt.row", name=label, values=values))
    return " ".join([style.alt, *sentences]).strip()


def _listed(style: ChartStyle, labels: list[str], values: list[float]) -> str:
    pairs = zip(labels or [""] * len(values), values, strict=True)
    items = (f"{label} {style.number(value)}".strip() for label, value in pairs)
    return message("alt.value_separator").join(items)


def _curve(style: ChartStyle, name: str, x: list[float], y: list[float]) -> str:
    def point(index: int) -> str:
        value = float(f"{x[index]:.6g}")
        [across] = as_axis_labels([value], [style.tick(value)])
        return message("alt.point", y=style.number(y[index]), x=across)

    low, high = min(y), max(y)
    key = {
        (False, False): "alt.curve",
        (True, False): "alt.curve_low",
        (False, True): "alt.curve_high",
        (True, True): "alt.curve_low_high",
    }[low not in (y[0], y[-1]), high not in (y[0], y[-1])]
    extremes = {"low": point(y.index(low)), "high": point(y.index(high))}
    return message(key, name=name, start=point(0), end=point(-1), **extremes)

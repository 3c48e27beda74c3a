"""A drawing's text alternative."""

from lessonpress.model.figures import ChartStyle, Drawing

MOST_LISTED = 64


def description(look: ChartStyle, drawing: Drawing) -> str:
    height, width = drawing.values.shape
    rows = drawing.values.tolist()
    of = f" of {look.y_label}" if look.y_label else ""
    by = f" by {look.x_label}" if look.x_label else ""
    if look.kind == "curve":
        names = drawing.rows or ["It"] * height
        curves = (
            _curve(look, n, drawing.x.tolist(), row) for n, row in zip(names, rows, strict=True)
        )
        words = f"Line chart{of}{by}. {' '.join(curves)}"
    elif look.kind == "bars":
        words = f"Bar chart{of}{by}. {_listed(look, drawing.columns, rows[0])}."
    else:
        words = f"{'Matrix' if look.kind == 'matrix' else 'Heat map'}{of}{by}, {height} by {width}."
        if height * width > MOST_LISTED:
            low, high = look.number(min(map(min, rows))), look.number(max(map(max, rows)))
            words += f" Its values run from {low} to {high}."
        else:
            for name, row in zip(drawing.rows or range(height), rows, strict=True):
                words += f" Row {name}: {_listed(look, drawing.columns, row)}."
    return f"{look.alt} {words}".strip()


def _listed(look: ChartStyle, labels: list[str], values: list[float]) -> str:
    pairs = zip(labels or [""] * len(values), values, strict=True)
    return "; ".join(f"{label} {look.number(value)}".strip() for label, value in pairs)


def _curve(look: ChartStyle, name: str, x: list[float], y: list[float]) -> str:
    def point(index: int) -> str:
        return f"{look.number(y[index])} at {look.tick(float(f'{x[index]:.6g}'))}"

    words = f"{name} goes from {point(0)} to {point(-1)}"
    for word, extreme in (("lowest", min(y)), ("highest", max(y))):
        if extreme not in (y[0], y[-1]):
            words += f", and is {word} with {point(y.index(extreme))}"
    return words + "."

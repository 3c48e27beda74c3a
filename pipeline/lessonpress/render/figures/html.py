"""A figure or explorer as HTML. An explorer's other frames go in a file, for lesson.js."""

from collections.abc import Callable

import numpy as np

from lessonpress.base.encoding import json_bytes
from lessonpress.model.figures import ChartStyle, Drawing, Figure, Floats
from lessonpress.render.escaping import escaped
from lessonpress.render.figures.alt_text import description
from lessonpress.render.figures.axes import Axis
from lessonpress.render.figures.charts import draw_bars, draw_curves
from lessonpress.render.figures.grids import draw_grid
from lessonpress.render.figures.svg import Picture, px
from lessonpress.render.templates import render

SMALLEST_SCALE = 0.68
"""A drawing shrinks to fit a phone until its text would be too small, and then scrolls."""


def figure_html(figure: Figure, publish: Callable[[bytes, str], str]) -> str:
    drawings = [frame.drawing for frame in figure.frames if frame.drawing]
    pictures = _pictures(figure.style, drawings) if drawings else [[] for _ in figure.frames]
    start = 0
    for slider in figure.sliders:
        start = start * len(slider.values) + slider.start
    svg = "".join(pictures[start])
    if not figure.sliders:
        return render("figures.drawing", svg)

    parts: dict[str, int] = {}
    frames = [
        {"outputs": frame.outputs, "drawing": [parts.setdefault(p, len(parts)) for p in picture]}
        for frame, picture in zip(figure.frames, pictures, strict=True)
    ]
    inputs = [slider.shown for slider in figure.sliders]
    url = publish(json_bytes({"inputs": inputs, "frames": frames, "parts": list(parts)}), ".json")
    outputs = list(zip(figure.output_labels, figure.frames[start].outputs, strict=True))
    return render("figures.explorer", figure, url, outputs, svg)


def _extent(arrays: list[Floats]) -> tuple[float, float]:
    values = np.concatenate([array.ravel() for array in arrays])
    values = values[np.isfinite(values)]
    return (float(values.min()), float(values.max())) if values.size else (0, 0)


def _pictures(style: ChartStyle, drawings: list[Drawing]) -> list[list[str]]:
    """All frames share their scales and their size, so that only what changes moves."""
    low, high = _extent([drawing.values for drawing in drawings])
    pictures: list[Picture]
    if style.kind == "curve":
        y_axis = Axis(low, high, is_log=style.y_log)
        x_axis = Axis(*_extent([d.x for d in drawings]), is_log=style.x_log, widen=False)
        pictures = [draw_curves(style, drawing, y_axis, x_axis) for drawing in drawings]
    elif style.kind == "bars":
        y_axis = Axis(min(low, 0), max(high, 0))
        pictures = [draw_bars(style, drawing, y_axis) for drawing in drawings]
    else:
        pictures = [draw_grid(style, drawing, low, high) for drawing in drawings]
    width, height = max(p.width for p in pictures), max(p.height for p in pictures)
    opening = (
        f'<svg role="img" viewBox="0 0 {px(width)} {px(height)}"'
        f' style="max-width:{width / 17:.1f}rem;min-width:{px(width * SMALLEST_SCALE)}px"'
    )
    return [
        [
            opening,
            f' aria-label="{escaped(description(style, drawing))}">',
            *picture.parts,
            "</svg>",
        ]
        for drawing, picture in zip(drawings, pictures, strict=True)
    ]

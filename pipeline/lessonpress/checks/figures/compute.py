"""A figure's values at every point of its grid, from the lesson's own computation."""

from fractions import Fraction
from itertools import product
from math import ceil, log10, prod

import numpy as np
from msgspec import structs

from lessonpress.base.diagnostics import ContentError, Diagnostic
from lessonpress.base.yamlfiles import Node
from lessonpress.checks.figures.block import MAX_COMBINATIONS, Block, Evaluate, Keys
from lessonpress.model.document import Document, Fence
from lessonpress.model.figures import ChartStyle, Drawing, Figure, Floats, Frame
from lessonpress.numeric.arrays import as_floats, number_of
from lessonpress.numeric.formats import as_axis_labels
from lessonpress.numeric.tree import Value

MAX_SHAPES = {"matrix": (64, 128), "heatmap": (64, 128), "bars": (1, 64), "curve": (6, 2000)}
MAX_DRAWN = 200_000
LARGEST = 1e150
Names = dict[str, Value]


def compute_figures(
    document: Document, fences: list[Fence], evaluate: Evaluate, decimal_comma: bool
) -> tuple[dict[int, Figure | None], list[Diagnostic]]:
    """None stands for a figure that only its publisher can draw."""
    figures: dict[int, Figure | None] = {}
    faults, explorers = [], 0
    for fence in fences:
        try:
            figures[fence.start] = figure = _figure(Block(document, fence, evaluate, decimal_comma))
        except ContentError as error:
            if not document.origin.is_source and error.diagnostics[0].code == "expression-invalid":
                faults.append(_needs_checks(error.diagnostics[0]))
                figures[fence.start] = None
                continue
            # Another publisher may mean something else by these words, so it is shown as code.
            severity = document.origin.markup_severity
            faults += [structs.replace(fault, severity=severity) for fault in error.diagnostics]
            continue
        if figure.sliders:
            explorers += 1
            figure.anchor = f"lp:explorer-{explorers}"
    return figures, faults


def _needs_checks(fault: Diagnostic) -> Diagnostic:
    message = f"This figure needs its publisher's checks, which are not here. {fault.message}"
    hint = "The page links to the original. To draw it, define its names in a .checks.yml."
    return Diagnostic("figure-needs-checks", fault.place, message, hint, "warning")


def _figure(block: Block) -> Figure:
    style, sliders, outputs = block.style(), block.sliders(), block.outputs()
    count = prod(len(slider.values) for slider in sliders)
    if count > MAX_COMBINATIONS:
        message = f"The inputs have {count:,} combinations; the limit is {MAX_COMBINATIONS:,}."
        raise block.too_large(block.keys["inputs"].key_offset, message)
    frames, drawn = [], 0
    for point in product(*(slider.values for slider in sliders)):
        names = {slider.name: value for slider, value in zip(sliders, point, strict=True)}
        try:
            frames.append(frame := _frame(block, style, outputs, dict(names)))
        except ContentError as error:
            at = ", ".join(f"{name} = {value}" for name, value in names.items())
            fault = error.diagnostics[0]
            message = f"{fault.message} This is at {at}." if at else fault.message
            raise ContentError(structs.replace(fault, message=message)) from None
        drawn += frame.drawing.values.size if frame.drawing else 0
        if drawn > MAX_DRAWN:
            raise block.too_large(0, f"The explorer draws more than {MAX_DRAWN:,} values in all.")
    if style.kind not in ("", "curve") and "format" not in block.keys:
        places = _common_places([frame.drawing.values for frame in frames if frame.drawing])
        style.number = style.number if places is None else block.to_places(places)
    labels = [block.text(keys.get("label")) or block.expression(keys["value"]) for keys in outputs]
    return Figure(style, sliders, labels, frames)


def _common_places(arrays: list[Floats]) -> int | None:
    """Decimal places for numbers that stand side by side; None if their sizes differ too much."""
    sizes = np.abs(np.concatenate([array.ravel() for array in arrays]))
    sizes = sizes[np.isfinite(sizes) & (sizes > 0)]
    if not sizes.size or not 0.01 <= sizes.max() < 1e12:
        return None
    for places in range(5):
        if np.allclose(sizes.round(places), sizes, rtol=1e-12, atol=0):
            return places
    if sizes.max() >= 100 and sizes.min() < 10:
        return None
    return max(0, 3 - ceil(log10(sizes.max())))


def _frame(block: Block, style: ChartStyle, outputs: list[Keys], names: Names) -> Frame:
    keys = block.keys
    lets = block.mapping(keys.get("let"))
    # The horizontal values may come from a `let`, and a `let` from them.
    steps = [*lets.items(), *([("x", keys["x"])] if "x" in keys else [])]
    for name, node in sorted(steps, key=lambda step: step[1].offset):
        names[name] = block.quantity(node, names)
    shown = [
        f"{block.shown(block.evaluate(output['value'], names), output.get('format'))} "
        f"{block.text(output.get('unit'))}".strip()
        for output in outputs
    ]
    return Frame(_drawing(block, style, names) if style.kind else None, shown)


def _drawing(block: Block, style: ChartStyle, names: Names) -> Drawing:
    keys = block.keys
    node = keys[style.kind]
    series = node.value if style.kind == "curve" and isinstance(node.value, dict) else {}
    value = tuple(block.evaluate(n, names) for n in series.values()) or block.evaluate(node, names)
    values = _numbers(block, node, value, style, is_log=style.y_log)
    (height, width), (most_rows, most_columns) = values.shape, MAX_SHAPES[style.kind]
    if height > most_rows or width > most_columns:
        message = (
            f"It has {height:,} × {width:,} values; the limit is {most_rows} × {most_columns:,}."
        )
        raise block.too_large(node.offset, message)
    x = np.arange(width, dtype=float) + style.x_log
    if "x" in keys:
        x = _numbers(block, keys["x"], number_of(names["x"]), style, is_log=style.x_log).ravel()
        if x.size != width:
            message = f"x has {x.size:,} values, but the curve has {width:,}."
            raise block.fault(keys["x"].offset, message, "Compute the curve from x.")
    if "format" in keys:
        # A format that does not fit is a fault, so it must be found before drawing.
        for number in np.unique(values).tolist():
            style.number(number)
    rows = list(series) or _labels(block, keys.get("rows"), height, names)
    return Drawing(values, x, rows, _labels(block, keys.get("columns"), width, names))


def _numbers(block: Block, node: Node, value: Value, style: ChartStyle, *, is_log: bool) -> Floats:
    try:
        values = np.atleast_2d(as_floats(value))
    except (TypeError, ValueError, OverflowError):
        values = np.empty(0)
    if values.ndim != 2 or not values.size:
        message = "This is neither a vector nor a matrix of numbers with rows of equal length."
        raise block.fault(node.offset, message, "Index or reshape it.")
    is_finite = np.abs(values) < LARGEST
    # A masked score is −∞, which a grid can show.
    if not (is_finite | (np.isinf(values) & (style.kind in ("matrix", "heatmap")))).all():
        message = "A value is infinite, too large to draw, or not a number."
        raise block.fault(node.offset, message, "Narrow the range.")
    if is_log and values.min() < 1 / LARGEST:
        message = "A log scale cannot show a value that is zero or negative."
        raise block.fault(node.offset, message, "Narrow the range, or use a linear scale.")
    # The last bits of a float, and what rounding leaves of a zero, differ between processors.
    noise = 0 if is_log else 1e-15 * np.abs(values[is_finite]).max(initial=0)
    rounded = [
        0.0 if abs(v) < min(noise, 1e-9) else v if v.is_integer() else float(f"{v:.11g}")
        for v in values.ravel().tolist()
    ]
    return np.array([v + 0.0 for v in rounded]).reshape(values.shape)


def _labels(block: Block, node: Node | None, count: int, names: Names) -> list[str]:
    if node is None:
        return []
    if isinstance(node.value, list):
        labels = [block.text(item) for item in node.value]
    else:
        value = block.evaluate(node, names)
        items = value.tolist() if isinstance(value, np.ndarray) else value
        listed = items if isinstance(items, list | tuple) else [items]
        labels = [block.shown(item, None) for item in listed]
        if all(isinstance(item, int | float | Fraction) for item in listed):
            labels = as_axis_labels(listed, labels)
    if len(labels) != count:
        message = f"There are {len(labels):,} labels, but {count:,} are needed."
        raise block.fault(node.offset, message, "Give one for each row or column.")
    return labels

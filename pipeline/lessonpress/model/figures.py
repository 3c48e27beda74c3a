"""A figure's values, once computed. A plain figure is an explorer with no sliders."""

from collections.abc import Callable

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Formatter = Callable[[float], str]


class ChartStyle(Struct):
    kind: str
    """matrix, heatmap, bars or curve; empty for an explorer that draws nothing."""
    number: Formatter
    tick: Formatter
    x_label: str = ""
    y_label: str = ""
    x_log: bool = False
    y_log: bool = False
    alt: str = ""


class Drawing(Struct):
    values: Floats
    """Always a matrix. Bars have one row, and curves a row each."""
    x: Floats
    rows: list[str]
    columns: list[str]


class Slider(Struct):
    name: str
    label: str
    values: list[float]
    shown: list[str]
    start: int


class Frame(Struct):
    """The results at one point of the grid."""

    drawing: Drawing | None
    outputs: list[str]


class Figure(Struct):
    style: ChartStyle
    sliders: list[Slider]
    output_labels: list[str]
    frames: list[Frame]
    """The last slider varies fastest."""
    anchor: str | None = None
    """An explorer's."""

"""Reading arguments strictly: a wrong shape or a fractional count is an error, never a guess."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessonpress.base.budget import reserve, spend

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

MAX_AXES = 32


def floats(values: ArrayLike, name: str = "x", *, axes: int = 0) -> Floats:
    """`values` as float64, with at least `axes` axes."""
    array = np.asarray(values)
    if array.dtype.kind not in "biuf" and not isinstance(values, int):
        raise ValueError(f"{name} must hold numbers")
    if array.ndim < axes:
        raise ValueError(f"{name} must be a {'vector' if axes == 1 else 'matrix'}")
    reserve(*array.shape)
    return array.astype(np.float64, copy=False)


def shaped(values: ArrayLike, shape: tuple[int, ...], name: str) -> Floats:
    array = floats(values, name)
    if array.shape != shape:
        raise ValueError(f"{name} has shape {list(array.shape)}, but must have {list(shape)}")
    return array


def matrix(values: ArrayLike, name: str) -> Floats:
    array = floats(values, name)
    if array.ndim != 2:
        raise ValueError(f"{name} must be a matrix, but has shape {list(array.shape)}")
    return array


def whole(value: Any, name: str, least: int | None = 0) -> int:
    if np.ndim(value) != 0 or isinstance(value, str) or value != int(value):
        raise ValueError(f"{name} must be a whole number")
    if least is not None and value < least:
        raise ValueError(f"{name} must be at least {least}")
    return int(value)


def token_ids(ids: ArrayLike, vocab: int) -> Ints:
    """IDs as row numbers. NumPy would read −1 as the last row, which hides a fault."""
    array = floats(ids, "ids")
    wrong = array[(array != np.floor(array)) | (array < 0) | (array >= vocab)]
    if wrong.size:
        raise ValueError(f"ID {wrong[0]:g} is not a whole number from 0 to {vocab - 1}")
    return array.astype(np.int64)


def dimensions(shape: Any) -> tuple[int, ...]:
    if np.size(shape) > MAX_AXES:
        raise ValueError(f"shape must have at most {MAX_AXES} axes")
    return tuple(whole(length, "shape") for length in (shape if np.ndim(shape) else [shape]))


def zeros(shape: ArrayLike) -> Floats:
    """An array of zeros."""
    lengths = dimensions(shape)
    reserve(*lengths)
    return np.zeros(lengths)


def random_normal(shape: ArrayLike, seed: int = 0) -> Floats:
    """Standard normal values that are the same for a seed in every NumPy version."""
    lengths = dimensions(shape)
    reserve(*lengths)
    spend(200_000 + 20 * prod(lengths))
    return np.random.RandomState(whole(seed, "seed")).standard_normal(lengths)


def matmul(left: ArrayLike, right: ArrayLike) -> Floats:
    """The matrix product, `left @ right`."""
    a, b = floats(left, "left", axes=1), floats(right, "right", axes=1)
    inner = a.shape[-1]
    if inner != b.shape[-2 if b.ndim > 1 else 0]:
        raise ValueError(f"shapes {list(a.shape)} and {list(b.shape)} cannot be multiplied")
    batch = np.broadcast_shapes(a.shape[:-2], b.shape[:-2]) if a.ndim + b.ndim > 3 else ()
    shape = (*batch, *a.shape[-2:-1], *b.shape[1:][-1:])
    reserve(*shape)
    spend(prod(shape) * inner // 8)
    return a @ b


def rows(array: Floats) -> Floats:
    """The vectors along the last axis, as one matrix."""
    return array.reshape(prod(array.shape[:-1]), array.shape[-1])

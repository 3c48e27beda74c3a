"""Position as angles. Coordinates 2i and 2i + 1 turn by `base ** (-2i / width)` per position."""

import numpy as np
from numpy.typing import ArrayLike

from lessonpress.base.budget import reserve
from lessonpress.core.arrays import Floats, floats, shaped, whole


def position_frequencies(width: int, base: float = 10_000) -> Floats:
    """Radians per position, for each pair of coordinates."""
    width = whole(width, "width", 2)
    if width % 2:
        raise ValueError("width must be even, because coordinates turn in pairs")
    reserve(width)
    return np.power(float(base), -np.arange(0, width, 2) / width)


def _angles(positions: ArrayLike, width: int, base: float) -> Floats:
    places, frequencies = floats(positions, "positions"), position_frequencies(width, base)
    reserve(*places.shape, 2 * len(frequencies))
    return places[..., None] * frequencies


def _interleaved(even: Floats, odd: Floats) -> Floats:
    return np.stack([even, odd], axis=-1).reshape(*even.shape[:-1], 2 * even.shape[-1])


def sinusoidal(positions: ArrayLike, width: int, base: float = 10_000) -> Floats:
    """`[sin, cos, sin, cos, …]` for one position, or a row of them for each position."""
    angles = _angles(positions, width, base)
    return _interleaved(np.sin(angles), np.cos(angles))


def sinusoidal_backward(positions: ArrayLike, upstream: ArrayLike, base: float = 10_000) -> Floats:
    """`d_positions`, taking positions to be real numbers."""
    width = floats(upstream, "upstream", axes=1).shape[-1]
    angles = _angles(positions, width, base)
    d_y = shaped(upstream, (*angles.shape[:-1], width), "upstream")
    d_angles = d_y[..., ::2] * np.cos(angles) - d_y[..., 1::2] * np.sin(angles)
    d_positions: Floats = d_angles @ position_frequencies(width, base)
    return d_positions


def _turned(x: Floats, positions: ArrayLike | None, base: float, direction: int) -> Floats:
    if positions is None:
        positions = np.arange(floats(x, "without positions, x", axes=2).shape[-2])
    elif np.ndim(positions):
        positions = shaped(positions, x.shape[-2:-1], "positions")
    angles = direction * _angles(positions, x.shape[-1], base)
    cos, sin, even, odd = np.cos(angles), np.sin(angles), x[..., ::2], x[..., 1::2]
    return _interleaved(even * cos - odd * sin, even * sin + odd * cos)


def rotary(x: ArrayLike, positions: ArrayLike | None = None, base: float = 10_000) -> Floats:
    """Each row with its adjacent pairs turned anticlockwise. Positions default to 0, 1, 2, …"""
    return _turned(floats(x, axes=1), positions, base, 1)


def rotary_backward(
    upstream: ArrayLike, positions: ArrayLike | None = None, base: float = 10_000
) -> Floats:
    """`d_x`: the gradient turned back."""
    return _turned(floats(upstream, "upstream", axes=1), positions, base, -1)

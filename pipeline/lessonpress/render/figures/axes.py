"""An axis with round ticks."""

from math import ceil, floor, log10


class Axis:
    def __init__(
        self, low: float, high: float, *, is_log: bool = False, widen: bool = True
    ) -> None:
        """`widen` moves both ends out to a tick."""
        self._is_log = is_log
        low, high = self._scaled(low), self._scaled(high)
        if high - low <= 1e-9 * max(abs(low), abs(high), 1e-140):
            margin = 1 if is_log else max(abs(low), 1e-140) if low else 1
            low, high = low - margin * bool(low), high + margin
        step = _round_step((high - low) / 6)
        if is_log:
            step, widen = ceil(step), widen or high - low < 2
        if widen:
            low, high = floor(low / step + 1e-9) * step, ceil(high / step - 1e-9) * step
        self._low, self._high = low, high
        indices = range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)
        self.ticks = [float(f"{10.0 ** (i * step) if is_log else i * step:.12g}") for i in indices]

    def _scaled(self, value: float) -> float:
        return log10(value) if self._is_log else value

    def place(self, value: float, start: float, end: float) -> float:
        return start + (end - start) * (self._scaled(value) - self._low) / (self._high - self._low)


def _round_step(least: float) -> float:
    power = 10.0 ** floor(log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * (1 - 1e-9))

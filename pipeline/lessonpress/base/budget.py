"""A bound on work that is counted, not timed, so that every machine gives the same verdict.

Whatever can do much more work than the size of its arguments calls `spend` first. Outside a
`with Budget():` block there is no bound.
"""

from contextvars import ContextVar
from math import prod
from typing import Self

MAX_ELEMENTS = 2_000_000
MAX_WORK = 1_200_000_000
"""In units of one operation on one array element."""
PYTHON_STEP = 300
"""What one step of interpreted Python costs, in those units."""
ARRAY_CALL = 3_000
"""What calling into NumPy costs, however small the arrays."""


class TooMuchWorkError(Exception):
    pass


class Budget:
    def __init__(self, work: int = MAX_WORK) -> None:
        self.allowed = work
        self.spent = 0

    def __enter__(self) -> Self:
        self._token = _budget.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _budget.reset(self._token)


_budget: ContextVar[Budget | None] = ContextVar("budget", default=None)


def spend(work: int) -> None:
    budget = _budget.get()
    if budget is not None:
        if budget.spent + work > budget.allowed:
            if budget.allowed < MAX_WORK:
                raise TooMuchWorkError("the lesson as a whole needs too much work")
            raise TooMuchWorkError(f"it needs more than {budget.allowed:,} units of work")
        budget.spent += work


def reserve(*shape: int) -> None:
    """Account for an array of this shape before it is made."""
    # An empty array with a giant axis becomes a giant array when it is summed.
    elements = prod(max(length, 1) for length in shape)
    if elements > MAX_ELEMENTS and _budget.get() is not None:
        raise TooMuchWorkError(f"it needs an array of more than {MAX_ELEMENTS:,} values")
    spend(ARRAY_CALL + elements)

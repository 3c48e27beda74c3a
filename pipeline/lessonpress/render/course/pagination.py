"""Spread a long list over numbered pages."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
PAGER_REACH = 2


def numbered_page(first: str, number: int) -> str:
    return first if number == 1 else f"{first}page/{number}/"


class ListPage(NamedTuple, Generic[T]):
    """One page of a list. `first` is the site path of the list's first page."""

    first: str
    number: int
    last: int
    start: int
    items: Sequence[T]

    @property
    def page(self) -> str:
        return numbered_page(self.first, self.number)

    def pager(self) -> list[tuple[int, str]]:
        """The number and site path of the first page, the last, and those near this one."""
        near = range(max(1, self.number - PAGER_REACH), self.number + PAGER_REACH + 1)
        numbers = sorted(number for number in {1, *near, self.last} if number <= self.last)
        return [(number, numbered_page(self.first, number)) for number in numbers]


def paginate(first: str, items: Sequence[T], size: int) -> list[ListPage[T]]:
    """An empty list still has its first page."""
    starts = range(0, len(items) or 1, size)
    return [
        ListPage(first, number, len(starts), start, items[start : start + size])
        for number, start in enumerate(starts, 1)
    ]

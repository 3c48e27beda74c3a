"""Which of a lesson's stated numbers are confirmed, which are inputs, and which nothing checks."""

from typing import Literal

from msgspec import Struct

from lessonpress.base.diagnostics import Place

Role = Literal["confirmed", "input", "unchecked"]
ROLES: tuple[Role, ...] = ("confirmed", "input", "unchecked")


class StatedNumber(Struct, frozen=True, array_like=True):
    place: Place
    text: str
    role: Role


class Coverage(Struct, array_like=True):
    path: str
    numbers: list[StatedNumber]

    def count(self, role: Role) -> int:
        return sum(number.role == role for number in self.numbers)

    @property
    def percent(self) -> float:
        """The share that is confirmed or an input. A lesson with no numbers lacks nothing."""
        total = len(self.numbers)
        return 100 * (total - self.count("unchecked")) / total if total else 100.0

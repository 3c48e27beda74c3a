"""What the parser makes of a formula."""

from fractions import Fraction

from msgspec import Struct

from lessonpress.checks.claims.printed.arithmetic.units import Units
from lessonpress.numeric.numbers import Number

Scalar = Fraction | float
Value = Scalar | tuple["Value", ...]


class UnreadableError(Exception):
    """We cannot work this out. The message says why, to follow "Not checked: "."""


class Quantity(Struct, gc=False):
    value: Value
    units: Units


class Literal(Struct, eq=False, gc=False):
    """A number as printed, with all that is attached to it."""

    number: Number
    text: str
    start: int
    end: int
    form: str = "decimal"
    """Or "radix", "scientific", "fraction", "compound" or "words"."""
    units: Units = {}
    nouns: tuple[str, ...] = ()
    scale: int = 1
    """From `million`, or the k of `5k`."""
    letter: str = ""
    """A letter after it that may be a unit, a multiplier or a variable."""
    percent: int = 1
    """100 after %, 1000 after ‰."""
    cut: bool = False
    """It ends in an ellipsis: 0.333…"""


class Series(Struct, gc=False):
    """Operations of one precedence, from left to right."""

    first: "Node"
    rest: list[tuple[str, "Node"]]


class Call(Struct, gc=False):
    """A function, a sign or a power, by its name in `functions`."""

    name: str
    arguments: list["Node"]


class Vector(Struct, gc=False):
    entries: list["Node"]


class Measured(Struct, gc=False):
    """A formula with a unit after it: `(3 + 4) m`."""

    formula: "Node"
    units: Units


class Name(Struct, gc=False):
    """A constant, or something whose value we do not know."""

    text: str


Node = Literal | Series | Call | Vector | Measured | Name | Quantity


class Binding(Struct, gc=False):
    node: Node
    end: int
    doubt: str | None = None


class Side(Struct, gc=False):
    """One side of an equation."""

    node: Node
    first: int
    """The index of its first token."""
    start: int = 0
    end: int = 0
    following: int = 0
    """The index of the token after it, and after any nouns."""
    literals: list[Literal] = []
    operators: list[str] = []
    variables: list[tuple[str, Binding]] = []
    constants: list[str] = []
    unknown: str | None = None
    """Why it has no value."""
    doubt: str | None = None
    """How it could be read otherwise. A side in doubt is never refuted."""
    hedged: bool = False
    exclaimed: bool = False
    """It ends in a ! that was not taken for a factorial."""
    wrapped: bool = False
    """Its nouns run over a line break."""
    juxtaposed: bool = False
    """A word in it was read as a product of letters."""
    unit_start: int = 0
    noun_end: int = 0
    """Where the unit of its last number starts, and where that number's first noun ends."""
    name: str | None = None
    """The variable that it consists of, if it is no more than that."""

    @property
    def bound_literals(self) -> list[Literal]:
        """The numbers that its variables stand for, where those were printed."""
        return [b.node for _, b in self.variables if isinstance(b.node, Literal)]


def as_printed(node: Node) -> list[tuple[int, Literal]] | None:
    """The signs and numbers of a node that does no arithmetic: a number, or a vector of them."""
    if isinstance(node, Literal):
        return [(1, node)]
    if isinstance(node, Measured):
        return as_printed(node.formula)
    if isinstance(node, Call) and node.name in ("negate", "transpose"):
        inner = as_printed(node.arguments[0])
        if inner and node.name == "negate":
            return [(-sign, literal) for sign, literal in inner]
        flat = isinstance(node.arguments[0], Vector) and len(node.arguments[0].entries)
        return inner if inner and flat == len(inner) else None
    if isinstance(node, Vector):
        entries = [as_printed(entry) for entry in node.entries]
        return [pair for entry in entries for pair in entry or ()] if all(entries) else None
    return None

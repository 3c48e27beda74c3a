"""What every kind of numerical example yields."""

from typing import Literal

from msgspec import Struct

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.model.edits import Edit
from lessonpress.numeric.tree import Node, Quantity

Status = Literal["confirmed", "refuted", "unchecked"]
Span = tuple[int, int]
"""Start and end offsets into `Document.text`."""


class Input(Struct, eq=False):
    """A number or a name in a formula."""

    node: Node
    """The `Literal` or the `Name` that stands for it in the formula's tree."""
    name: str | None
    quantity: Quantity
    """Its value and units. If it is printed, `stated` has the numbers with their precision."""
    span: Span | None = None
    """From its first number to its last, if the lesson prints it."""
    origin: Literal["given", "result", "let", "constant", "code"] = "given"
    working: "Working | None" = None
    """How it was computed, if it is an earlier claim's result or a `let`."""


class Working(Struct, eq=False):
    """One formula, what went into it, and what came out."""

    source: str
    tree: Node
    inputs: list[Input]
    value: Quantity | None
    """In the units of the printed result, with `%` and `million` multiplied out."""
    result: Span | None = None
    """From the first to the last number that the value was compared with."""
    printed: Quantity | None = None
    """Those numbers. None for a `let`, and for a test such as an inequality."""


class Claim(Struct):
    kind: Literal["printed", "formula", "quoted", "code", "input"]
    """An input only gives numbers to later checks and figures. It is always unchecked."""
    status: Status
    text: str
    span: Span
    detail: str
    """One sentence for readers: what was computed or, if unchecked, why nothing was."""
    name: str | None = None
    """The name of the quoted check, or the one that a comment gives."""
    results: tuple[Span, ...] = ()
    """The numbers that the verdict is about."""
    inputs: tuple[Span, ...] = ()
    """The numbers that were taken as given."""
    waiver: str | None = None
    """Why a refuted claim is published all the same: it is wrong on purpose, or waived."""
    rule: str = ""
    """What decided it: the ID of a rule or of a reason, or else `true` or `false`."""
    is_suspect: bool = False
    """It is unchecked, but false on the likeliest reading."""
    formula: str | None = None
    expected: str | None = None
    """The computed value."""
    found: str | None = None
    """The printed value."""
    fix: Edit | None = None
    """What brings a stale result up to date with its author's formula."""
    workings: list[Working] = []
    """One for each step of a chain, or for each comparison that a quoted check makes."""


class Findings(Struct):
    claims: list[Claim] = []
    diagnostics: list[Diagnostic] = []

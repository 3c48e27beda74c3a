"""What every kind of numerical example yields."""

from typing import Literal

from msgspec import Struct

from lessonpress.base.diagnostics import Diagnostic

Status = Literal["confirmed", "refuted", "unchecked"]
Span = tuple[int, int]
"""Start and end offsets into `Document.text`."""


class Claim(Struct):
    kind: Literal["printed", "quoted", "code", "input"]
    """An input only gives numbers to later checks and figures. It is always unchecked."""
    status: Status
    text: str
    span: Span
    detail: str
    """One sentence for readers: what was computed or, if unchecked, why nothing was."""
    name: str | None = None
    """The name of the quoted check."""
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
    """With `inputs` and `expected`, this is the claim's working."""
    expected: str | None = None
    """The computed value."""
    found: str | None = None
    """The printed value."""


class Findings(Struct):
    claims: list[Claim] = []
    diagnostics: list[Diagnostic] = []

"""What a stranger needs to recompute a lesson's claims. It is `checks` in the lesson data."""

from msgspec import Struct


class PublishedComment(Struct):
    at: int
    """Where it stood, as an offset into `content`."""
    comment: str


class PublishedQuote(Struct, omit_defaults=True):
    """A quoted check, with only the `let`s that something published needs."""

    name: str
    at: int
    """Where its block stood, or 0."""
    quote: str | None = None
    matches: list[list[int]] = []
    """For each: its start and end, then those of each slot."""
    let: dict[str, str] = {}
    expect: list[str] = []
    unused: list[str] = []
    tolerance: str | None = None


class PublishedChecks(Struct, rename="camel"):
    decimal_comma: bool = False
    constants: dict[str, str] = {}
    comments: list[PublishedComment] = []
    quoted: list[PublishedQuote] = []

"""A check file's shape, for editors. checkfiles.py reads the files, and a test ties the two."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, RootModel


class QuotedCheck(BaseModel):
    """Numbers that are read out of a lesson's prose, and what must hold between them."""

    model_config = ConfigDict(extra="forbid")

    name: str | None = Field(None, description="Unique in the lesson. Defaults to the quote.")
    quote: str | None = Field(
        None,
        description="The lesson's plain text, with a {slot} for each number, vector or matrix, "
        "and {...} to skip a few words. "
        "Only a check that has nothing but `let` may leave it out.",
    )
    let: dict[str, str | float | list[Any]] = Field(
        {}, description="Named expressions, in order. Later checks and inline values see them."
    )
    expect: str | list[str] = Field([], description="Comparisons that must hold at every match.")
    count: int | None = Field(None, ge=1, description="How many times the quote must occur.")
    unused: str | list[str] = Field(
        [], description="Slots, or parts such as `table[0]`, that are read but not checked."
    )
    tolerance: float | str | None = Field(
        None,
        description="Replaces the printed precision in `==`: a distance such as 0.01, "
        "or a share of the computed value such as 2%.",
    )


class Waiver(BaseModel):
    """Publishes another publisher's record in spite of a refuted claim or bad TeX."""

    model_config = ConfigDict(extra="forbid")

    waive: str = Field(description="A claim's whole text, a check's name, or part of the TeX.")
    reason: str = Field(description="Shown to readers.")


class CheckFile(RootModel[list[QuotedCheck | Waiver] | QuotedCheck | Waiver]):
    """The quoted checks and waivers of one lesson."""

"""What studying a lesson yields. These cross between processes and go into the cache."""

from msgspec import Struct

from lessonpress.base.diagnostics import Diagnostic, Place
from lessonpress.model.coverage import Coverage
from lessonpress.model.summaries import Reference, Summary
from lessonpress.render.lesson.rendered import RenderedLesson


class ClaimRow(Struct, frozen=True, array_like=True):
    place: Place
    text: str
    status: str
    kind: str
    name: str | None
    detail: str
    waiver: str | None


class LessonResult(Struct, array_like=True):
    summary: Summary | None = None
    """None where the file could not be read as a lesson."""
    diagnostics: list[Diagnostic] = []
    claims: list[ClaimRow] = []
    references: list[Reference] = []
    inputs: list[str] = []
    """Other files that the outcome depends on."""
    volatile: bool = False
    """It depends on more than files, so the cache must not answer for it."""
    coverage: Coverage | None = None


class Bundle(Struct, array_like=True):
    """A lesson's bytes, ready to publish."""

    rendered: RenderedLesson
    files: dict[str, bytes]
    """Its record, Markdown and data, by site path."""

"""Everything about a page that can go wrong. `check` stops here."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from lessonpress.base.diagnostics import Diagnostic
from lessonpress.checks.lint.markdown import find_slips
from lessonpress.model.lesson import Lesson
from lessonpress.readers.numbering import Numbering
from lessonpress.readers.tex import convert_all
from lessonpress.readers.token_index import survey_of
from lessonpress.render.agents.lesson_structure import structure_of
from lessonpress.render.lesson.raw_html import claim_ids

if TYPE_CHECKING:
    from lessonpress.model.figures import Figure

DRAWN = ("figure", "explorer")


class PageParts(Struct):
    anchors: list[str]
    structure: dict[str, Any]
    """The equations, symbols and quiz, for the artifact."""
    diagnostics: list[Diagnostic]
    explorer_anchor: str | None
    numbering: Numbering
    mathml: dict[int, str]
    """By the `id` of the token."""
    figures: "dict[int, Figure | None]"
    """By `Fence.start`."""
    html_ids: set[str]
    """The IDs that raw HTML may keep."""


def prepare_page(lesson: Lesson) -> PageParts:
    document = lesson.document
    survey = survey_of(document)
    anchors = {heading.anchor for heading in document.headings}
    anchors.update([f"section-{n}" for n in range(1, len(document.headings) + 1)])
    anchors.update(work.anchor for work in document.cited)
    numbering = Numbering(lesson, survey, anchors)
    faults = [*numbering.diagnostics, *find_slips(document, survey)]
    numbers = {label: numbered.number for label, numbered in numbering.by_label.items()}
    mathml = convert_all(lesson, survey.formulas, numbers, faults)
    html_ids = claim_ids(survey.html, anchors)

    figures = {}
    if drawn := [fence for fence in document.fences if fence.language in DRAWN]:
        from lessonpress.checks.figures.compute import compute_figures

        figures = compute_figures(lesson, drawn, faults)
    explorers = [figure.anchor for figure in figures.values() if figure and figure.anchor]
    return PageParts(
        sorted(anchors.union(explorers)),
        structure_of(lesson, survey, numbering),
        faults,
        next(iter(explorers), None),
        numbering,
        mathml,
        figures,
        html_ids,
    )

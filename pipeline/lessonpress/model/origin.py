"""Where a text comes from, which decides how it is read and what its faults mean."""

from msgspec import Struct

from lessonpress.base.diagnostics import Severity


class Origin(Struct, frozen=True):
    is_source: bool
    """Its inline values, citations, `check` blocks and code are processed, not shown as typed."""
    is_editable: bool
    """The project can mend its faults. If not, a check file may waive them."""

    @property
    def markup_severity(self) -> Severity:
        return "error" if self.is_editable else "warning"

    def hint(self, how_to_mend: str, waivable: str) -> str:
        if self.is_editable:
            return how_to_mend
        return f"Tell its publisher. To publish it meanwhile, waive {waivable} in its .checks.yml."


AUTHORED = Origin(is_source=True, is_editable=True)
"""One of the project's own lessons."""
VERBATIM = Origin(is_source=False, is_editable=True)
"""The project's other text, such as an ordinary page or a value in front matter."""
REPUBLISHED = Origin(is_source=False, is_editable=False)
"""Another publisher's record."""

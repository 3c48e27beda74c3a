"""A lesson while it is being worked on."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from lessonpress.checks.claims.run import Examples
from lessonpress.model.document import Document
from lessonpress.model.settings import Settings
from lessonpress.readers.link_resolution import ResolvedLinks


class Lesson(Struct):
    settings: Settings
    slug: str
    page: str
    """Its site path."""
    foreign: bool
    record: dict[str, Any]
    front: dict[str, Any]
    """Front matter, such as `objective`. Empty for a foreign record."""
    document: Document
    examples: Examples
    links: ResolvedLinks
    """Relative links by their URL as written. A foreign record's lead to its publisher."""
    offset_in_content: Callable[[int], int]
    """From an offset in the document to the published one."""

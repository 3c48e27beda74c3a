"""A Markdown file in another dialect keeps its author's text in its record and in the lock."""

from collections.abc import Sequence

from msgspec import Struct

from lessonpress.model.document import Document
from lessonpress.model.edits import Edit, Edited


class TypedText(Struct, frozen=True):
    """The text that a document's was translated from."""

    text: str
    offsets: Sequence[int]
    """In this text, of each offset in the document's."""
    fences: list[range]
    """Its directives in fences, which a reader of plain Markdown takes for code."""
    is_public: bool
    """If it hides something from readers, only the lock takes it."""

    def edit(self, translated: str, edit: Edit) -> Edit | None:
        """The same edit here. None unless it replaces plain Markdown, just as it was typed."""
        start = self.offsets[edit.start]
        end = start + edit.end - edit.start
        is_same = self.text[start:end] == translated[edit.start : edit.end]
        is_plain = is_same and not any(start in fence for fence in self.fences)
        return Edit(start, end, edit.text) if is_plain else None


class EditedAsTyped(Edited):
    """It takes the document's offsets, like the edited translation would."""

    def __init__(self, typed: TypedText, edits: list[Edit]) -> None:
        super().__init__(typed.text, edits)
        self._typed = typed

    def offset(self, original: int) -> int:
        return super().offset(self._typed.offsets[original])


def edited_text(document: Document, typed: TypedText | None, edits: list[Edit]) -> Edited:
    """With its omissions too. The translation serves where the typed text cannot take them."""
    text, edits = document.text, [*edits, *document.omissions]
    if typed:
        values = (edit for edit in document.edits if text.startswith("{{", edit.start))
        if all(typed.edit(text, edit) for edit in (*document.omissions, *values)):
            return EditedAsTyped(typed, [moved for e in edits if (moved := typed.edit(text, e))])
    return Edited(text, edits)

"""A Markdown file in another dialect keeps its author's text in its record and in the lock."""

from collections.abc import Sequence

from msgspec import Struct

from lessonpress.model.edits import Edit, Edited


class TypedText(Struct, frozen=True):
    """The text that a document's was translated from."""

    text: str
    offsets: Sequence[int]
    """In this text, of each offset in the document's."""
    fences: list[range]
    """Its directives in fences, which a reader of plain Markdown takes for code."""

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


def edited_as_typed(
    typed: TypedText, translated: str, omissions: list[Edit], edits: list[Edit]
) -> Edited:
    """The translation serves where the typed text would show what must be left out or filled in."""
    needed = [*omissions, *(edit for edit in edits if translated.startswith("{{", edit.start))]
    if not all(typed.edit(translated, edit) for edit in needed):
        return Edited(translated, [*omissions, *edits])
    moved = (typed.edit(translated, edit) for edit in (*omissions, *edits))
    return EditedAsTyped(typed, [edit for edit in moved if edit])

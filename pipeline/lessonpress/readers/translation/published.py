"""Read a record's `content` as its publisher did, where that is MyST or Quarto as it was typed."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from lessonpress.model.course_index import CourseIndex
from lessonpress.model.document import Document
from lessonpress.model.front_matter import FrontMatter
from lessonpress.model.settings import Settings
from lessonpress.readers.markdown.parser import parse_markdown
from lessonpress.readers.translation.document import settled_translation
from lessonpress.readers.translation.traced import positions
from lessonpress.readers.translation.translator import Setup


def translated_content(content: Document) -> tuple[Document, Sequence[int]]:
    """With the offset in the content of each of its own. It can include no file."""
    with TemporaryDirectory() as name:
        settings = Settings(root=Path(name), docs_dir=Path(name))
        setup = Setup(settings, CourseIndex(), "content.md", FrontMatter(), frozenset(["myst"]))
        text = settled_translation(
            setup, lambda t: t.blocks(t.origins.trace(content.text, content.locate))
        ).text
    offsets = positions(text)
    document = parse_markdown(
        text.text, lambda at: content.locate(offsets[at]), origin=content.origin
    )
    return document, offsets

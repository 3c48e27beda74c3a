"""Footnotes: their references, their definitions, and the list at the end of the text."""

from markdown_it.token import Token

from lessonpress.model.structures import block_end
from lessonpress.render.lesson.inlines import InlineWriter
from lessonpress.render.lesson.writer import Writer, Written
from lessonpress.render.templates import render


def reference(writer: InlineWriter, token: Token) -> str:
    label = token.meta["label"]
    number = writer.footnotes.setdefault(label, len(writer.footnotes) + 1)
    writer.footnote_uses[label] += 1
    return render("notes.footnote_reference", number, writer.footnote_uses[label])


def definition(writer: Writer, index: int) -> Written:
    end, label = block_end(writer.tokens, index), writer.tokens[index].meta["label"]
    html = writer.html(range(index + 1, end - 1))
    writer.footnotes[label] = writer.footnotes.get(label, "") + html
    return "", end


def footnote_list(writer: Writer) -> str:
    """In order of first use. One that nothing refers to comes last, so that no text is lost."""
    items = []
    for number, label in enumerate(writer.inline.footnotes | writer.footnotes, 1):
        html = writer.footnotes.get(label, "")
        text = html.removesuffix("</p>\n")
        items.append((number, text, html[len(text) :], writer.inline.footnote_uses[label]))
    return render("notes.footnotes", items) if items else ""

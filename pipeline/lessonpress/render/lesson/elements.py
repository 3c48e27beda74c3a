"""Rules for icons, keys, attribute lists, and elements with Markdown inside."""

from markdown_it.token import Token

from lessonpress.base.messages import message
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson.inlines import InlineWriter
from lessonpress.render.lesson.writer import Writer, Written
from lessonpress.render.templates import render


def icon(writer: InlineWriter, token: Token) -> str:
    return f'<span class="twemoji">{token.meta["svg"]}</span>'


def keys(writer: InlineWriter, token: Token) -> str:
    return render("elements.keys", token.meta["keys"])


def attributes(writer: InlineWriter, token: Token) -> str:
    given = {name: str(value) for name, value in token.attrs.items()}
    return writer.raw.attribute_list(given, is_for_block=token.info == "block")


def element(writer: Writer, index: int) -> Written:
    token = writer.tokens[index]
    given = {name: str(value) for name, value in token.attrs.items()}
    return writer.inline.raw.element(token.tag, given), index + 1


def element_end(writer: Writer, index: int) -> Written:
    return writer.inline.raw.element_end(writer.tokens[index].tag), index + 1


def caption(writer: Writer, index: int) -> Written:
    if not (numbered := writer.lesson.numbering.block_captions.get(index)):
        return "<figcaption>", index + 1
    label = escaped(message(f"caption.{numbered.kind.lower()}", number=numbered.number))
    return render("elements.numbered_caption", numbered.anchor, label) + " ", index + 1

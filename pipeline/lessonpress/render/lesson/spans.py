"""Rules for links, images, code and references inside a line of text."""

from markdown_it.token import Token

from lessonpress.base.messages import message
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson.inlines import InlineWriter


def link(writer: InlineWriter, token: Token) -> str:
    href = token.meta.get("listed_at") or writer.urls.resolve(str(token.attrs["href"]))
    return f'<a href="{escaped(href)}"{_title(token)}>'


def image(writer: InlineWriter, token: Token) -> str:
    source, alt = str(token.attrs["src"]), _alt_text(token)
    return writer.urls.image(source, alt, _title(token), in_link=writer.in_link)


def crossref(writer: InlineWriter, token: Token) -> str:
    if not (numbered := writer.lesson.numbering.by_label.get(token.info)):
        return escaped(token.content)
    text = message(f"reference.{numbered.kind.lower()}", number=numbered.number)
    return anchor_link(writer, numbered.anchor, text)


def anchor_link(writer: InlineWriter, anchor: str, text: str) -> str:
    """Inside another link, the text alone."""
    return escaped(text) if writer.in_link else f'<a href="#{anchor}">{escaped(text)}</a>'


def _title(token: Token) -> str:
    return f' title="{escaped(str(token.attrs["title"]))}"' if "title" in token.attrs else ""


def _alt_text(image: Token) -> str:
    return "".join(
        _alt_text(child) if child.type == "image" else child.content or " " * (child.tag == "br")
        for child in image.children or ()
    )

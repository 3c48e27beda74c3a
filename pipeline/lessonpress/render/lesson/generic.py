"""The HTML of a token that has no rule, such as a markdown-it plugin makes."""

from collections.abc import Container

from markdown_it.token import Token

from lessonpress.model.anchors import RESERVED
from lessonpress.model.html_attributes import allowed_attributes
from lessonpress.model.html_tags import SAFE_TAGS
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson.raw_html import VOID, opening_tag
from lessonpress.render.lesson.urls import Urls

TAGS = (SAFE_TAGS - {"iframe"}) | {"article", "footer", "header"}


def generic_html(token: Token, urls: Urls) -> str:
    """Its tag if that is safe, or else a neutral one, with its safe attributes and its text."""
    tag = token.tag.lower()
    if tag not in TAGS:
        tag = "span" if not token.block else "div" if token.nesting else "pre"
    if token.nesting < 0:
        return "" if token.hidden or tag in VOID else f"</{tag}>"
    attributes = _attributes(token, tag, urls.anchors)
    if tag == "img":
        attributes["alt"] = attributes.get("alt") or token.content
        return opening_tag(tag, attributes, urls, in_link=False)
    opening = opening_tag(tag, attributes, urls, in_link=False)
    if token.nesting > 0:
        return "" if token.hidden else opening
    children = (generic_html(child, urls) for child in token.children or ())
    text = "".join(children) or escaped(token.content)
    if tag in VOID:
        return opening + text
    if not (text or attributes):
        return ""
    html = text if opening == "<span>" else f"{opening}{text}</{tag}>"
    return f"<pre>{html}</pre>" if token.block and tag == "code" else html


def _attributes(token: Token, tag: str, taken_ids: Container[str]) -> dict[str, str]:
    """The page's own IDs and classes are refused, so that no author can forge a mark."""
    given = {name: str(value) for name, value in token.attrs.items()}
    kept = allowed_attributes(tag, given)
    anchor = kept.pop("id", kept.pop("name", ""))
    if not (anchor in taken_ids or anchor.startswith("lp:") or RESERVED.fullmatch(anchor)):
        kept["id"] = anchor
    return kept

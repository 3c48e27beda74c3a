"""Quotations, callouts and tabs, in the markup that Material styles."""

from lessonpress.base.messages import message
from lessonpress.model.html_attributes import allowed_attributes
from lessonpress.model.structures import block_end
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson.writer import Writer, Written, block

KINDS = "note abstract info tip success question warning failure danger bug example quote"
STYLES = {kind: kind for kind in KINDS.split()} | {
    "important": "info",
    "caution": "danger",
    "hint": "tip",
    "error": "danger",
    "todo": "info",
}
SYNONYMS = {
    **dict.fromkeys(("summary", "tldr"), "abstract"),
    **dict.fromkeys(("check", "done"), "success"),
    **dict.fromkeys(("help", "faq"), "question"),
    **dict.fromkeys(("fail", "missing"), "failure"),
    "attention": "warning",
    "cite": "quote",
}
TABS_IN_A_SET = 20
"""Material's style sheet goes no further."""


def blockquote(writer: Writer, index: int) -> Written:
    end = block_end(writer.tokens, index)
    body = writer.html(range(index + 1, end - 1))
    if kind := writer.tokens[index].meta.get("alert"):
        style, body = STYLES.get(kind, "note"), body.removeprefix("<p></p>")
        return block("callouts.admonition", style, _default_title(kind), body), end
    return f"<blockquote>{body}</blockquote>\n", end


def callout(writer: Writer, index: int) -> Written:
    token = writer.tokens[index]
    if token.markup == "===":
        return _tabs(writer, index)
    title, body, end = _title_and_body(writer, index)
    # A kind that Material lacks looks like a note, unless the site has a style for it.
    kind = STYLES.get(token.info) or SYNONYMS.get(token.info) or token.info
    classes = " ".join([kind, *token.meta.get("classes", ())])
    style = allowed_attributes("div", {"class": classes}).get("class", "note")
    if token.markup == "!!!":
        return block("callouts.admonition", style, title, body), end
    return block("callouts.details", style, token.markup.endswith("+"), title, body), end


def _default_title(kind: str) -> str:
    return escaped(message(f"callout.{kind}") if kind in STYLES else kind.capitalize())


def _title_and_body(writer: Writer, index: int) -> tuple[str, str, int]:
    tokens, start = writer.tokens, index + 1
    title, end = _default_title(tokens[index].info), block_end(tokens, index)
    if tokens[start].type == "callout_title_open":
        title, start = writer.inline.html(tokens[start + 1].children), start + 3
    return title, writer.html(range(start, end - 1)), end


def _tabs(writer: Writer, index: int) -> Written:
    tokens, group, selected = writer.tokens, index, 0
    tabs: list[tuple[str, str]] = []
    while len(tabs) < TABS_IN_A_SET and index < len(tokens):
        if (tokens[index].type, tokens[index].markup) != ("callout_open", "==="):
            break
        if tabs and tokens[index].meta.get("starts_set"):
            break
        selected = len(tabs) if tokens[index].meta.get("is_selected") else selected
        title, body, index = _title_and_body(writer, index)
        tabs.append((title, body))
    return block("callouts.tabs", group, tabs, selected), index

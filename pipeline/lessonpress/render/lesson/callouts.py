"""Quotations, callouts and tabs, in the markup that Material styles."""

from lessonpress.model.structures import block_end
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson.writer import Writer

KINDS = "note abstract info tip success question warning failure danger bug example quote"
STYLES = {kind: kind for kind in KINDS.split()} | {
    "important": "info",
    "caution": "danger",
    "hint": "tip",
    "error": "danger",
    "todo": "info",
}
TABS_IN_A_SET = 20
"""Material's style sheet goes no further."""


def blockquote(writer: Writer, index: int) -> int:
    end = block_end(writer.tokens, index)
    body = writer.html(range(index + 1, end - 1))
    if kind := writer.tokens[index].meta.get("alert"):
        writer.out.append(_admonition(kind, kind.capitalize(), body.removeprefix("<p></p>")))
    else:
        writer.out.append(f"<blockquote>{body}</blockquote>\n")
    return end


def callout(writer: Writer, index: int) -> int:
    token = writer.tokens[index]
    if token.markup == "===":
        return _tabs(writer, index)
    title, body, end = _title_and_body(writer, index)
    if token.markup == "!!!":
        writer.out.append(_admonition(token.info, title, body))
    else:
        state, style = " open" * token.markup.endswith("+"), STYLES.get(token.info, "note")
        summary = f"<summary>{title or 'Details'}</summary>"
        writer.out.append(f'<details class="{style}"{state}>{summary}{body}</details>\n')
    return end


def _title_and_body(writer: Writer, index: int) -> tuple[str, str, int]:
    tokens = writer.tokens
    title, start, end = (
        escaped(tokens[index].info.capitalize()),
        index + 1,
        block_end(tokens, index),
    )
    if tokens[start].type == "callout_title_open":
        title, start = writer.prose.html(tokens[start + 1].children), start + 3
    return title, writer.html(range(start, end - 1)), end


def _admonition(kind: str, title: str, body: str) -> str:
    heading = f'<p class="admonition-title">{title}</p>' if title else ""
    return f'<div class="admonition {STYLES.get(kind, "note")}">{heading}{body}</div>\n'


def _tabs(writer: Writer, index: int) -> int:
    tokens, group = writer.tokens, index
    inputs = labels = blocks = ""
    count = 0
    while count < TABS_IN_A_SET and index < len(tokens) and tokens[index].type == "callout_open":
        if tokens[index].markup != "===":
            break
        title, body, index = _title_and_body(writer, index)
        count += 1
        name, state = f"__tabbed_{group}", " checked" * (count == 1)
        inputs += f'<input type="radio" name="{name}" id="{name}_{count}"{state}>'
        labels += f'<label for="{name}_{count}">{title}</label>'
        blocks += f'<div class="tabbed-block">{body}</div>'
    writer.out.append(
        f'<div class="tabbed-set tabbed-alternate" data-tabs="{group}:{count}">{inputs}'
        f'<div class="tabbed-labels">{labels}</div>'
        f'<div class="tabbed-content">{blocks}</div></div>\n'
    )
    return index

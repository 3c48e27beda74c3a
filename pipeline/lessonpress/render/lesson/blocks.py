"""A rule for each kind of block that needs more than a fixed tag."""

from lessonpress.model.structures import Caption, Note, block_end
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson.callouts import blockquote, callout
from lessonpress.render.lesson.code import code_html
from lessonpress.render.lesson.tables import table
from lessonpress.render.lesson.urls import link
from lessonpress.render.lesson.writer import Rule, Writer


def heading(writer: Writer, index: int) -> int:
    token, search = writer.tokens[index], writer.prose.search
    number, found = writer.headings[id(token)]
    anchor, section, position = found.anchor, f"section-{number}", len(search)
    title = writer.prose.html(writer.tokens[index + 1].children)
    if len(search) > position:
        writer.search_headings[position] = (token.tag, anchor)
    alias = "" if anchor == section else f'<span id="{section}"></span>'
    writer.out.append(
        f'<{token.tag} id="{anchor}">{alias}{title}'
        f'<a class="headerlink" href="#{anchor}" title="Link to this section">¶</a></{token.tag}>\n'
    )
    return index + 3


def ordered_list(writer: Writer, index: int) -> int:
    start = writer.tokens[index].attrs.get("start")
    writer.out.append("<ol>" if start is None else f'<ol start="{start}">')
    return index + 1


def list_item(writer: Writer, index: int) -> int:
    checked = writer.tokens[index].meta.get("checked")
    if checked is None:
        writer.out.append("<li>")
    else:
        state = 'checked aria-label="Done"' if checked else 'aria-label="Not done"'
        writer.out.append(f'<li class="lp-task"><input type="checkbox" disabled {state}>')
    return index + 1


def math_block(writer: Writer, index: int) -> int:
    token, prose = writer.tokens[index], writer.prose
    writer.out.append(prose.equation(token, "div", prose.buttons(*writer.extent(token))))
    return index + 1


def html_block(writer: Writer, index: int) -> int:
    token = writer.tokens[index]
    writer.out.append(writer.prose.html_block(token, *writer.extent(token)))
    return index + 1


def code_block(writer: Writer, index: int) -> int:
    token = writer.tokens[index]
    writer.out.append(code_html(token.content, token.info))
    writer.prose.search.append(escaped(token.content))
    return index + 1


def fence(writer: Writer, index: int) -> int:
    found = writer.fences[id(writer.tokens[index])]
    if found.language == "check":
        return index + 1
    if figure := writer.lesson.values.figures.get(found.start):
        from lessonpress.render.figures.html import figure_html

        writer.out.append(figure_html(figure, writer.publish))
        return index + 1
    if found.start in writer.lesson.values.figures:
        original = link(writer.lesson.record.canonical_url, "its publisher’s page")
        writer.out.append(f'<p class="lp-notice">This figure is drawn only on {original}.</p>')
        return index + 1
    code_block(writer, index)
    if output := writer.lesson.values.outputs.get(found.start):
        if output.printed:
            printed = f"<pre><samp>{escaped(output.printed)}</samp></pre>"
            writer.out.append(f'<div class="lp-output"><p>Output</p>{printed}</div>')
        for plot in output.figures:
            # As an image, an SVG file can run no script and fetch nothing.
            source = writer.publish(plot, ".svg")
            alt = "A plot drawn by the code above"
            writer.out.append(f'<p><img class="lp-plot" src="{source}" alt="{alt}"></p>')
    if buttons := writer.prose.buttons(*writer.extent(found.token)):
        writer.out.append(f'<p class="lp-code-claims">Checks on this code: {buttons}</p>')
    return index + 1


def footnote(writer: Writer, index: int) -> int:
    end, label = block_end(writer.tokens, index), writer.tokens[index].meta["label"]
    html = writer.html(range(index + 1, end - 1))
    writer.footnotes[label] = writer.footnotes.get(label, "") + html
    return end


def footnote_list(writer: Writer) -> str:
    """In order of first use. One that nothing refers to comes last, so that no text is lost."""
    items = []
    for number, label in enumerate(writer.prose.footnotes | writer.footnotes, 1):
        back = "".join(
            f' <a href="#lp:use-{number}-{use + 1}" role="doc-backlink"'
            ' aria-label="Back to the text">↩\ufe0e</a>'
            for use in range(writer.prose.footnote_uses[label])
        )
        html = writer.footnotes.get(label, "")
        html = html[:-5] + back + "</p>" if html.endswith("</p>\n") else html + back
        items.append(f'<li id="lp:note-{number}">{html}</li>')
    if not items:
        return ""
    return (
        f'<section class="lp-footnotes" aria-label="Footnotes"><ol>{"".join(items)}</ol></section>'
    )


def captioned(caption: Caption, writer: Writer, index: int) -> int:
    numbered, content = caption.numbered, writer.html(range(index, caption.paragraph))
    label = f'<a class="lp-number" href="#{numbered.anchor}">{numbered.kind} {numbered.number}</a>'
    text = f"<figcaption>{label} {writer.prose.html(caption.text)}</figcaption>"
    inside = text + content if numbered.kind == "Table" else content + text
    writer.out.append(f'<figure class="lp-figure" id="{numbered.anchor}">{inside}</figure>\n')
    return caption.paragraph + 3


def restored_note(note: Note, writer: Writer, index: int) -> int:
    writer.out.append(labelled(note.label, writer.prose.html(note.text)))
    return note.tokens.stop


def labelled(label: str, html: str) -> str:
    if not label:
        return f"<p>{html}</p>\n"
    kind = "lp-objective" if "objective" in label else "lp-aside"
    return f'<p class="{kind}"><strong>{label}</strong> {html}</p>\n'


RULES: dict[str, Rule] = {
    "heading_open": heading,
    "ordered_list_open": ordered_list,
    "list_item_open": list_item,
    "blockquote_open": blockquote,
    "callout_open": callout,
    "table_open": table,
    "math_block": math_block,
    "html_block": html_block,
    "code_block": code_block,
    "fence": fence,
    "footnote_reference_open": footnote,
}

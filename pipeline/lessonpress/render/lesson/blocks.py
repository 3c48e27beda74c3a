"""Rules for headings, lists, code, figures and raw HTML."""

from lessonpress.model.structures import Caption, Note
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson.code import code_html
from lessonpress.render.lesson.writer import Writer, Written, block
from lessonpress.render.templates import render


def heading(writer: Writer, index: int) -> Written:
    token, search = writer.tokens[index], writer.inline.search
    number, found = writer.headings[id(token)]
    anchor, section, position = found.anchor, f"section-{number}", len(search)
    title = writer.inline.html(writer.tokens[index + 1].children)
    if len(search) > position:
        writer.search_headings[position] = (token.tag, anchor)
    alias = "" if anchor == section else f'<span id="{section}"></span>'
    for other in found.aliases:
        alias += f'<span id="{other}"></span>'
    permalink = f'<a class="headerlink" href="#{anchor}" title="{writer.permalink_title}">¶</a>'
    return f'<{token.tag} id="{anchor}">{alias}{title}{permalink}</{token.tag}>\n', index + 3


def ordered_list(writer: Writer, index: int) -> Written:
    start = writer.tokens[index].attrs.get("start")
    return "<ol>" if start is None else f'<ol start="{start}">', index + 1


def list_item(writer: Writer, index: int) -> Written:
    checked = writer.tokens[index].meta.get("checked")
    return "<li>" if checked is None else render("blocks.task_opening", checked), index + 1


def html_block(writer: Writer, index: int) -> Written:
    token = writer.tokens[index]
    return writer.inline.html_block(token, *writer.extent(token)), index + 1


def code_block(writer: Writer, index: int) -> Written:
    token = writer.tokens[index]
    writer.inline.search.append(escaped(token.content))
    return code_html(token.content, token.info), index + 1


def fence(writer: Writer, index: int) -> Written:
    found, values = writer.fences[id(writer.tokens[index])], writer.lesson.values
    if figure := values.figures.get(found.start):
        from lessonpress.render.figures.html import figure_html

        return figure_html(figure, writer.publish), index + 1
    if found.start in values.figures:
        return block("figures.drawn_elsewhere", writer.lesson.record.canonical_url), index + 1
    if found.language == "check":
        return "", index + 1
    is_hidden = "code" in found.token.meta.get("hides", ())
    html, end = ("", index + 1) if is_hidden else code_block(writer, index)
    output = values.outputs.get(found.start)
    marks = writer.inline.buttons(*writer.extent(found.token))
    if output or marks:
        plots = [writer.publish(plot, ".svg") for plot in output.figures] if output else []
        html += block("notes.code_results", output and output.printed, plots, marks)
    return html, end


def captioned(caption: Caption, writer: Writer, index: int) -> Written:
    html = writer.html(range(index, caption.paragraph))
    text = writer.inline.html(caption.text)
    return block("figures.captioned", caption.numbered, text, html), caption.paragraph + 3


def restored_note(note: Note, writer: Writer, index: int) -> Written:
    kind = "objective" if "objective" in note.label else "aside"
    text = writer.inline.html(note.text)
    return block("blocks.labelled", kind, note.label, text), note.tokens.stop

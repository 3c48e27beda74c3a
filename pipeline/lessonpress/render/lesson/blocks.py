"""Rules for headings, lists, code, figures and raw HTML."""

from lessonpress.base.messages import message
from lessonpress.model.structures import Caption, Note
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson.code import code_html
from lessonpress.render.lesson.urls import safe_url
from lessonpress.render.lesson.writer import Writer


def heading(writer: Writer, index: int) -> int:
    token, search = writer.tokens[index], writer.inline.search
    number, found = writer.headings[id(token)]
    anchor, section, position = found.anchor, f"section-{number}", len(search)
    title = writer.inline.html(writer.tokens[index + 1].children)
    if len(search) > position:
        writer.search_headings[position] = (token.tag, anchor)
    alias = "" if anchor == section else f'<span id="{section}"></span>'
    writer.out.append(
        f'<{token.tag} id="{anchor}">{alias}{title}<a class="headerlink" href="#{anchor}"'
        f' title="{writer.permalink_title}">¶</a></{token.tag}>\n'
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
        label = escaped(message("text.task_done" if checked else "text.task_open"))
        state = f'{"checked " * checked}aria-label="{label}"'
        writer.out.append(f'<li class="lp-task"><input type="checkbox" disabled {state}>')
    return index + 1


def html_block(writer: Writer, index: int) -> int:
    token = writer.tokens[index]
    writer.out.append(writer.inline.html_block(token, *writer.extent(token)))
    return index + 1


def code_block(writer: Writer, index: int) -> int:
    token = writer.tokens[index]
    writer.out.append(code_html(token.content, token.info))
    writer.inline.search.append(escaped(token.content))
    return index + 1


def fence(writer: Writer, index: int) -> int:
    found, values = writer.fences[id(writer.tokens[index])], writer.lesson.values
    if figure := values.figures.get(found.start):
        from lessonpress.render.figures.html import figure_html

        writer.out.append(figure_html(figure, writer.publish))
    elif found.start in values.figures:
        writer.write_macro("figures.drawn_elsewhere", safe_url(writer.lesson.record.canonical_url))
    elif found.language != "check":
        code_block(writer, index)
        output = values.outputs.get(found.start)
        marks = writer.inline.buttons(*writer.extent(found.token))
        if output or marks:
            plots = [writer.publish(plot, ".svg") for plot in output.figures] if output else []
            writer.write_macro("notes.code_results", output and output.printed, plots, marks)
    return index + 1


def captioned(caption: Caption, writer: Writer, index: int) -> int:
    html = writer.html(range(index, caption.paragraph))
    text = writer.inline.html(caption.text)
    writer.write_macro("figures.captioned", caption.numbered, text, html)
    return caption.paragraph + 3


def restored_note(note: Note, writer: Writer, index: int) -> int:
    kind = "objective" if "objective" in note.label else "aside"
    writer.write_macro("blocks.labelled", kind, note.label, writer.inline.html(note.text))
    return note.tokens.stop

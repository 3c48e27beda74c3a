"""Tables, whether written as such or restored from loose paragraphs."""

import re

from lessonpress.base.messages import message
from lessonpress.model.structures import LooseTable
from lessonpress.render.agents.lesson_data import table_kind
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson.writer import Writer, Written, block

SUBSCRIPT = re.compile(r"([^\W_]{1,12})_([\w,:]{1,12})")


def table(writer: Writer, index: int) -> Written:
    tokens, inline = writer.tokens, writer.inline.html
    kind = table_kind(tokens, index)
    rows: list[list[str]] = []
    styles = []
    while (token := tokens[index]).type != "table_close":
        if token.type == "inline":
            rows[-1].append(inline(token.children))
        elif token.type == "tr_open":
            rows.append([])
        elif token.type == "th_open":
            styles.append(f' style="{token.attrs["style"]}"' if token.attrs else "")
        index += 1
    return _table_html(kind, rows[0], rows[1:], styles), index + 1


def loose_table(found: LooseTable, writer: Writer, index: int) -> Written:
    inline = writer.inline.html
    rows = [[inline(cell) for cell in row] for row in found.rows]
    if found.kind == "symbols":
        for row in rows:
            if match := SUBSCRIPT.fullmatch(row[0]):
                row[0] = f"{match[1]}<sub>{match[2]}</sub>"
            row[0] = f"<var>{row[0]}</var>"
    header = [escaped(message(f"column.{name.lower()}")) for name in found.header]
    return _table_html(found.kind, header, rows, [""] * len(header)), found.tokens.stop


def _table_html(kind: str, header: list[str], rows: list[list[str]], styles: list[str]) -> str:
    """Cells are too many for a template to write quickly."""
    head = "".join(
        f'<th scope="col"{style}>{cell}</th>' if cell else "<td></td>"
        for cell, style in zip(header, styles, strict=True)
    )
    cells = [f"<td{style}>%s</td>" for style in styles]
    if kind != "plain":
        cells[0] = f'<th scope="row"{styles[0]}>%s</th>'
    row_format = f"<tr>{''.join(cells)}</tr>\n"
    return block("blocks.table", kind, head, "".join([row_format % tuple(r) for r in rows]))

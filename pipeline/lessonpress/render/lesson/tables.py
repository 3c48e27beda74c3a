"""Tables, whether written as such or restored from loose paragraphs."""

import re

from lessonpress.model.structures import LooseTable
from lessonpress.render.agents.lesson_structure import table_kind
from lessonpress.render.lesson.writer import Writer

SUBSCRIPT = re.compile(r"([^\W_]{1,12})_([\w,:]{1,12})")


def table(writer: Writer, index: int) -> int:
    tokens, prose = writer.tokens, writer.prose.html
    kind = table_kind(tokens, index)
    rows: list[list[str]] = []
    styles = []
    while (token := tokens[index]).type != "table_close":
        if token.type == "inline":
            rows[-1].append(prose(token.children))
        elif token.type == "tr_open":
            rows.append([])
        elif token.type == "th_open":
            styles.append(f' style="{token.attrs["style"]}"' if token.attrs else "")
        index += 1
    writer.out.append(_table(kind, rows[0], rows[1:], styles))
    return index + 1


def loose_table(found: LooseTable, writer: Writer, index: int) -> int:
    prose = writer.prose.html
    rows = [[prose(cell) for cell in row] for row in found.rows]
    if found.kind == "symbols":
        for row in rows:
            if match := SUBSCRIPT.fullmatch(row[0]):
                row[0] = f"{match[1]}<sub>{match[2]}</sub>"
            row[0] = f"<var>{row[0]}</var>"
    writer.out.append(_table(found.kind, list(found.header), rows, [""] * len(found.header)))
    return found.tokens.stop


def _table(kind: str, header: list[str], rows: list[list[str]], styles: list[str]) -> str:
    head = "".join(
        f'<th scope="col"{style}>{cell}</th>' if cell else "<td></td>"
        for cell, style in zip(header, styles, strict=True)
    )
    tags = [(f"<td{style}>", "</td>") for style in styles]
    if kind != "plain":
        tags[0] = (f'<th scope="row"{styles[0]}>', "</th>")
    row_format = "<tr>" + "".join(f"{start}%s{end}" for start, end in tags) + "</tr>\n"
    body = "".join([row_format % tuple(row) for row in rows])
    return (
        f'<div class="lp-scroll"><table class="lp-table lp-{kind}">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>\n"
    )

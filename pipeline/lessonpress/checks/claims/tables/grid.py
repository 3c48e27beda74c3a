"""A Markdown or HTML table as rows of cells, whose texts form one passage."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from lessonpress.checks.claims.tables.cells import Cell, read_number
from lessonpress.model.document import Document
from lessonpress.model.passages import Passage, Run, find_passages, inline_passage
from lessonpress.numeric.conversion import conversion
from lessonpress.numeric.readings import LITERAL
from lessonpress.numeric.tree import Literal
from lessonpress.numeric.units import Units

MAX_CELLS = 5000
MAX_COLUMNS = 50
_HTML_TAG = re.compile(r"<(/?)(table|tr|td|th)\b([^<>]*)>", re.IGNORECASE)
_COLSPAN = re.compile(r"colspan=[\"']?([0-9]{1,2})", re.IGNORECASE)
_SIGN_ALONE = re.compile(r"[A-Z]{0,3}[$€£¥₹]|\)|\)?%\)?")

Content = tuple[list[Passage], bool]
"""A cell's text, and whether it is bold."""


class Line(Struct, eq=False):
    """A row or a column."""

    label: str
    cells: list[Cell]
    follows_heading: bool = False


class Table(Struct):
    passage: Passage
    cells: list[list[Cell]]
    rows: list[Line] = []
    columns: list[Line] = []
    """Both leave out the rows that are headings."""


def markdown_table(document: Document, at: int, decimal_comma: bool) -> Table | None:
    rows: list[list[Content]] = []
    while (token := document.tokens[at]).type != "table_close":
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            children = token.children or []
            is_bold = any(child.type == "strong_open" for child in children[:2])
            rows[-1].append(([inline_passage(children, "cell", document.text)], is_bold))
        at += 1
    return table_of(rows, decimal_comma)


def html_tables(document: Document, decimal_comma: bool) -> Iterator[Table | None]:
    """Those that are one block, with no cell that spans rows and no table inside."""
    for block in document.index.html:
        if block.type != "html_block" or not block.map or "rowspan" in block.content.lower():
            continue
        passages = find_passages([block], document.text, document.line_starts)
        passages = [passage for passage in passages if passage.runs]
        offsets = [passage.runs[0].offset for passage in passages]
        tags = list(_HTML_TAG.finditer(document.text, *(document.line_starts[n] for n in block.map)))
        rows: list[list[Content]] = []
        for tag, following in zip(tags, [*tags[1:], *tags[-1:]], strict=True):
            name = (tag[1] + tag[2]).lower()
            if name == "tr":
                rows.append([])
            elif name in ("td", "th") and rows:
                first, last = (bisect_left(offsets, each.start()) for each in (tag, following))
                width = int(span[1]) if (span := _COLSPAN.search(tag[3])) else 1
                rows[-1] += [(passages[first:last], False), *[([], False)] * (width - 1)]
            elif name.endswith("table"):
                yield table_of(rows, decimal_comma) if tag[1] else None
                rows = []


def table_of(contents: list[list[Content]], decimal_comma: bool) -> Table | None:
    width = max(map(len, contents), default=0)
    if not 0 < width * len(contents) <= MAX_CELLS or width > MAX_COLUMNS:
        return None
    table = _laid_out([row + [([], False)] * (width - len(row)) for row in contents])
    units: dict[frozenset[tuple[str, int]], Units] = {}
    for row in table.cells:
        for cell in row:
            if _SIGN_ALONE.fullmatch(cell.text):
                cell.text = ""
            read_number(cell, table.passage, decimal_comma)
            if cell.side:
                _measure(cell, units)
    _close_up(table)
    _find_lines(table)
    return table


def _laid_out(contents: list[list[Content]]) -> Table:
    parts: list[str] = []
    runs: list[Run] = []
    rows: list[list[Cell]] = []
    length = 0
    for row in contents:
        rows.append([])
        for passages, is_bold in row:
            start, text = length, ""
            for passage in passages:
                at = length + len(text)
                runs += [replace(r, start=r.start + at, end=r.end + at) for r in passage.runs]
                text += passage.text + "\n"
            parts.append(text)
            length += len(text)
            start += len(text) - len(text.lstrip())
            rows[-1].append(Cell(text.strip(), start, start + len(text.strip()), is_bold))
    return Table(Passage("".join(parts), "cell", runs), rows)


def dimension(cell: Cell) -> frozenset[tuple[str, int]]:
    return frozenset((unit.kind, power) for unit, power in cell.literal.units.items())


def _measure(cell: Cell, units: dict[frozenset[tuple[str, int]], Units]) -> None:
    """Each kind of quantity is measured in the unit that the table first uses for it."""
    side, own = cell.side, cell.literal.units
    assert side
    number = LITERAL.number(cell.literal)
    factor = conversion(own, units.setdefault(dimension(cell), own)) or 1
    cell.side = None
    with suppress(OverflowError):
        sign = 1 if isinstance(side.node, Literal) else -1
        cell.value = float(sign * number.value * factor)
        cell.step, cell.side = float((number.step or 0) * factor), side


def _close_up(table: Table) -> None:
    """A currency sign with a cell of its own may have pushed its number out of its column."""
    filled = {at for row in table.cells[1:] for at, cell in enumerate(row) if cell.side}
    for row in table.cells:
        for at in range(1, len(row) - 1):
            sign = table.passage.text[row[at].start : row[at].end]
            if at in filled and not row[at].text and sign[-1:] in {*"$€£¥₹"}:
                row[at], row[at + 1] = row[at + 1], row[at]


def _find_lines(table: Table) -> None:
    headings: list[list[Cell]] = []
    rows: list[Line] = []
    follows_heading = True
    for index, row in enumerate(table.cells):
        numbers = [cell for cell in row if cell.side and (cell is not row[0] or len(row) == 1)]
        are_years = all(cell.is_year for cell in numbers) and (len(numbers) > 1 or not rows)
        is_unread = bool(rows) and not numbers and any(cell.text for cell in row[1:])
        if index and (is_unread or (numbers and not are_years)):
            words = [cell.text for cell in row[: row.index((numbers or row[1:])[0])]]
            rows.append(Line(" ".join(filter(None, words)), row, follows_heading))
            follows_heading = False
        else:
            follows_heading = True
            headings += [] if rows else [row]
    table.rows = rows
    table.columns = [
        Line(" ".join(row[at].text for row in headings).strip(), [row.cells[at] for row in rows])
        for at in range(len(table.cells[0]))
    ]

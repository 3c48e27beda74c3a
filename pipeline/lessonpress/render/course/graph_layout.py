"""Lay out a graph of dependencies, one node to a row.

Edges keep to lanes at the left and names stand at the right, so no edge ever crosses a name.
"""

from collections import Counter
from collections.abc import Sequence
from heapq import heappop, heappush
from textwrap import wrap
from typing import Literal, NamedTuple

from lessonpress.render.escaping import shortened

ROW, LANE, BEND, MARGIN = 30, 20, 12, 14
LANES_WIDTH, MIN_LANE = 110, 4
"""Many lanes move closer together, so that a phone still has room for the names."""
PHONE_WIDTH, PHONE_LETTER_WIDTH, MIN_PHONE_LETTERS = 340, 6.5, 22
COLOURS = 6
MAX_LABEL = 70
LETTER_WIDTH = 7.6


class Node(NamedTuple):
    kind: Literal["here", "elsewhere", "heading"]
    title: str
    url: str
    """From the site's root."""
    after: Sequence[int] = ()
    """The rows of the earlier nodes that lead to this one."""
    anchor: str = ""


class Row(NamedTuple):
    node: Node
    label: str
    x: int
    y: int
    colour: int
    edges: list[tuple[int, str]]
    """The colour and SVG path of each edge that ends here."""
    phone_lines: list[str]
    """The label on two lines, or none where one will do."""


class Graph(NamedTuple):
    width: int
    phone_width: int
    height: int
    label_x: int
    rows: list[Row]


def _lanes(nodes: Sequence[Node]) -> list[int]:
    """A node holds its lane until the last one that it leads to, which may take the lane over."""
    waiting = Counter(row for node in nodes for row in node.after)
    lanes: list[int] = []
    free: list[int] = []
    opened = 0
    for row, node in enumerate(nodes):
        ended = []
        for earlier in node.after:
            waiting[earlier] -= 1
            if not waiting[earlier]:
                ended.append(lanes[earlier])
        if ended:
            lane, *ended = sorted(ended)
        elif free:
            lane = heappop(free)
        else:
            lane, opened = opened, opened + 1
        lanes.append(lane)
        for unused in ended if waiting[row] else (*ended, lane):
            heappush(free, unused)
    return lanes


def _edge(x1: int, y1: int, x2: int, y2: int) -> str:
    if x1 == x2:
        return f"M{x1} {y1 + 5}V{y2 - 5}"
    direction = 1 if x2 > x1 else -1
    bend = max(0, min(BEND, abs(x2 - x1) - 5))
    return f"M{x1} {y1 + 5}V{y2 - bend}q0 {bend} {direction * bend} {bend}H{x2 - direction * 5}"


def _length(label: str) -> int:
    """In ordinary letters. Those that take more bytes are mostly wider too."""
    return (len(label) + len(label.encode())) // 2


def _phone_lines(label: str, letters: int) -> list[str]:
    if _length(label) <= letters:
        return []
    return wrap(label, letters * len(label) // _length(label), max_lines=2, placeholder="…")


def lay_out(nodes: Sequence[Node]) -> Graph:
    lanes = _lanes(nodes)
    stops = (lane for node, lane in zip(nodes, lanes, strict=True) if node.kind != "heading")
    last_lane = max(stops, default=0)
    spacing = max(MIN_LANE, min(LANE, LANES_WIDTH // (last_lane or 1)))
    label_x = MARGIN + last_lane * spacing + 20
    letters = max(MIN_PHONE_LETTERS, int((PHONE_WIDTH - label_x) / PHONE_LETTER_WIDTH))
    rows: list[Row] = []
    for node, lane in zip(nodes, lanes, strict=True):
        x, y = MARGIN + lane * spacing, len(rows) * ROW + ROW // 2
        sources = (rows[earlier] for earlier in node.after)
        edges = [(source.colour, _edge(source.x, source.y, x, y)) for source in sources]
        label = shortened(node.title, MAX_LABEL)
        rows.append(Row(node, label, x, y, lane % COLOURS, edges, _phone_lines(label, letters)))
    longest = max((_length(row.label) for row in rows), default=0)
    width = label_x + round(longest * LETTER_WIDTH) + MARGIN
    phone_width = label_x + round(min(longest, letters) * PHONE_LETTER_WIDTH)
    return Graph(width, phone_width, len(rows) * ROW, label_x, rows)

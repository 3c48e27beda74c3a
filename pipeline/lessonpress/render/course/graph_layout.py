"""Lay out a graph of dependencies, one node to a row.

Edges keep to lanes at the left and names stand at the right, so no edge ever crosses a name.
"""

from collections import Counter
from collections.abc import Sequence
from heapq import heappop, heappush
from typing import Literal, NamedTuple

from lessonpress.render.escaping import shortened

ROW, LANE, BEND, MARGIN = 30, 20, 12, 14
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


class Graph(NamedTuple):
    width: int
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
    return f"M{x1} {y1 + 5}V{y2 - BEND}q0 {BEND} {direction * BEND} {BEND}H{x2 - direction * 5}"


def lay_out(nodes: Sequence[Node]) -> Graph:
    rows: list[Row] = []
    for node, lane in zip(nodes, _lanes(nodes), strict=True):
        x, y = MARGIN + lane * LANE, len(rows) * ROW + ROW // 2
        sources = (rows[earlier] for earlier in node.after)
        edges = [(source.colour, _edge(source.x, source.y, x, y)) for source in sources]
        rows.append(Row(node, shortened(node.title, MAX_LABEL), x, y, lane % COLOURS, edges))
    label_x = max((row.x for row in rows if row.node.kind != "heading"), default=MARGIN) + 20
    # Letters that take more bytes are mostly wider too.
    longest = max(((len(row.label) + len(row.label.encode())) // 2 for row in rows), default=0)
    return Graph(label_x + round(longest * LETTER_WIDTH) + MARGIN, len(rows) * ROW, label_x, rows)

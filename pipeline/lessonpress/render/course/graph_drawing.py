"""Draw what leads to what as lines between stops, one stop to a row.

Lines keep to lanes at the left and names stand at the right, so no line ever crosses a name,
however tangled the course.
"""

from collections import Counter
from collections.abc import Sequence
from heapq import heappop, heappush
from html import escape
from typing import Literal, NamedTuple

from lessonpress.render.course.markup import shortened

ROW, LANE, BEND, MARGIN = 30, 20, 12, 14
COLOURS = 6
MAX_LABEL = 70
LETTER_WIDTH = 7.6


class Stop(NamedTuple):
    kind: Literal["here", "elsewhere", "heading"]
    title: str
    url: str
    after: Sequence[int] = ()
    """The rows of the earlier stops that lead to this one."""
    anchor: str = ""


def _lanes(stops: Sequence[Stop]) -> list[int]:
    """A stop holds its lane until the last one that it leads to, which may take the lane over."""
    waiting = Counter(row for stop in stops for row in stop.after)
    lanes: list[int] = []
    free: list[int] = []
    opened = 0
    for row, stop in enumerate(stops):
        ended = []
        for earlier in stop.after:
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


def _line(x1: int, y1: int, x2: int, y2: int) -> str:
    if x1 == x2:
        return f"M{x1} {y1 + 5}V{y2 - 5}"
    way = 1 if x2 > x1 else -1
    return f"M{x1} {y1 + 5}V{y2 - BEND}q0 {BEND} {way * BEND} {BEND}H{x2 - way * 5}"


def draw(stops: Sequence[Stop], name: str) -> str:
    lanes = _lanes(stops)
    xs = [MARGIN + lane * LANE for lane in lanes]
    stop_xs = (x for x, stop in zip(xs, stops, strict=True) if stop.kind != "heading")
    label_x = max(stop_xs, default=MARGIN) + 20
    rows, longest = [], 0
    for row, (stop, x) in enumerate(zip(stops, xs, strict=True)):
        y, label = row * ROW + ROW // 2, shortened(stop.title, MAX_LABEL)
        # Letters that take more bytes are mostly wider too.
        longest = max(longest, (len(label) + len(label.encode())) // 2)
        html = [
            f'<path class="c{lanes[earlier] % COLOURS}" '
            f'd="{_line(xs[earlier], earlier * ROW + ROW // 2, x, y)}"/>'
            for earlier in stop.after
        ]
        # Material's instant navigation assigns to every plain href, which SVG forbids.
        html.append(f'<a xlink:href="{stop.url}">')
        if label != stop.title:
            html.append(f"<title>{escape(stop.title)}</title>")
        if stop.kind != "heading":
            html.append(f'<line x1="{x + 8}" x2="{label_x - 5}" y1="{y}" y2="{y}"/>')
            html.append(f'<circle class="c{lanes[row] % COLOURS}" cx="{x}" cy="{y}" r="5"/>')
        html.append(f'<text x="{label_x}" y="{y + 5}">{escape(label)}</text></a>')
        anchor = stop.anchor and f' id="{escape(stop.anchor)}"'
        rows.append(f'<g class="{stop.kind}"{anchor}>{"".join(html)}</g>')
    width = label_x + round(longest * LETTER_WIDTH) + MARGIN
    return (
        f'<div class="lp-map" tabindex="0" role="group" aria-label="{escape(name)}"><svg '
        f'width="{width}" height="{len(stops) * ROW}">{"".join(rows)}</svg></div>'
    )

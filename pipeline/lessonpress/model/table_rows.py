"""Which bars in a row of a table part its cells."""

import re

BAR = re.compile(r"(?<!\\)\|")
MASK = "\0"
"""Stands for a bar that belongs to a cell's text. No parsed text has this character."""
_CODE = r"\\\||(?<!`)(`++).{1,500}?(?<!`)\1(?!`)|\\\(.{1,500}?\\\)|\$\$[^$]++\$\$"
WHOLE_SPANS = (rf"{_CODE}|\$(?!\s)[^$]++(?<!\s)\$(?!\d)", rf"{_CODE}|\$[^$]++\$(?!\d)")
"""Code and maths. The second also takes `$ x $`."""


def cell_ends(row: str) -> list[int]:
    """Where the bars are that part one cell from the next."""
    first, last = len(row) - len(row.lstrip(" \t>")), len(row.rstrip(" \t\n|"))
    return [bar.start() for bar in BAR.finditer(row, first + 1, last)]


def with_masked_bars(row: str, width: int) -> str:
    """Masks those in code and maths, where only that makes the row fit `width` cells."""
    for pattern in WHOLE_SPANS if len(cell_ends(row)) >= width else ():
        masked = re.sub(pattern, lambda span: span[0].replace("|", MASK), row)
        if len(cell_ends(masked)) < width:
            return masked
    return row

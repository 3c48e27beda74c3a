"""Bars in a cell's code or maths, as in `$P(a|b)$`. MkDocs, Pandoc and Jupyter leave them be."""

import re

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock

from lessonpress.model.table_rows import MASK, cell_ends, with_masked_bars
from lessonpress.readers.markdown.construct import Construct

TABLE = r"(?m)^.*+\n((?=.*\|)(?=.*-)[-:|> \t]++)$(?:\n.*\|.*+)*+"


def _masked_table(table: re.Match[str]) -> str:
    width = len(cell_ends(table[1])) + 1
    return "\n".join(with_masked_bars(row, width) for row in table[0].split("\n"))


def table_with_bars(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    src, count = state.src, len(state.tokens)
    if "masked_bars" not in state.env:
        state.env["masked_bars"] = re.sub(TABLE, _masked_table, src)
    state.src = state.env["masked_bars"]
    is_table = rules_block.table(state, first, limit, silent)
    state.src = src
    for token in state.tokens[count:]:
        token.content = token.content.replace(MASK, "|")
    return is_table


def _add_rules(md: MarkdownIt) -> None:
    md.block.ruler.at("table", table_with_bars, {"alt": ["paragraph", "reference"]})


# The fast paths take no table whose rows differ in length.
CONSTRUCT = Construct(
    _add_rules,
    is_native=True,
    sign=(
        r"`(?! \| )[^`\n|]*+\|[^`\n]*+`",
        r"\$(?! \| )[^$\n|]*+\|[^$\n]*+\$",
        r"\\\([^\n|]{0,500}+\|",
    ),
)

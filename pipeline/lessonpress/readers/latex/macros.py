"""Macros that we expand ourselves: a course's, and those with an optional argument."""

import re
from collections.abc import Iterator

from msgspec import Struct

from lessonpress.readers.latex.scanner import Scanner, joined

PARAMETER = r"(?<!\\)#([1-9])(?![0-9A-Fa-f]{5})"
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_ENTRY = (
    rf"""\s*+(?://.*+\s*+)*+["']?\\*([A-Za-z]+)["']?\s*:\s*"""
    rf"(?:({_STRING})|\[\s*({_STRING})(?:\s*,\s*\d)?(?:\s*,\s*({_STRING}))?\s*\])\s*,?"
)


class Macro(Struct, frozen=True):
    body: str
    default: str | None = None
    """With one, the first argument is optional."""
    count: int = 0
    """Of its arguments, if the body does not use the last."""

    def expanded(self, scanner: Scanner) -> str:
        parts, arguments = re.split(PARAMETER, self.body), []
        if self.default is not None:
            given = scanner.optional()
            arguments.append(self.default if given is None else given)
        while len(arguments) < max([self.count, *map(int, parts[1::2])]):
            arguments.append(scanner.argument())
        parts[1::2] = [arguments[int(number) - 1] for number in parts[1::2]]
        return joined(parts)


def macros_in_script(script: str) -> Iterator[tuple[str, str, str | None]]:
    """The name, body and default of each entry of `macros: {…}`, as MathJax and KaTeX take it."""
    for table in re.finditer(r"""\b[Mm]acros["']?\s*[:=]\s*\{""", script):
        position = table.end()
        while entry := re.compile(_ENTRY).match(script, position):
            yield entry[1], _unquoted(entry[2] or entry[3]), entry[4] and _unquoted(entry[4])
            position = entry.end()


def _unquoted(string: str) -> str:
    return re.sub(r"\\(.)", r"\1", string[1:-1])

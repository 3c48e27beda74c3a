"""Read TeX token by token, and take the arguments of commands."""

import re

from math_core import LatexError

TOKEN = re.compile(r"\\[A-Za-z]+|\\.|%[^\n]*|.", re.DOTALL)
ENDS_IN_COMMAND = re.compile(r"(?<!\\)\\[A-Za-z]+\Z")


def joined(parts: list[str]) -> str:
    """With a space wherever a command would run into a letter."""
    out, previous = [], ""
    for part in filter(None, parts):
        out.append(" " + part if part[0].isalpha() and ENDS_IN_COMMAND.search(previous) else part)
        previous = part[-40:]
    return "".join(out)


class Scanner:
    def __init__(self, tex: str) -> None:
        self._tokens: list[str] = []
        self.command = ""
        """The one whose arguments are being read."""
        self.push(tex)

    def push(self, tex: str) -> None:
        """It is read next."""
        self._tokens += reversed(TOKEN.findall(tex))

    def next(self) -> str:
        return self._tokens.pop() if self._tokens else ""

    def peek(self) -> str:
        return next((token for token in reversed(self._tokens) if not token.isspace()), "")

    def take(self, wanted: str) -> bool:
        if self.peek() != wanted:
            return False
        while self.next() != wanted:
            pass
        return True

    def argument(self) -> str:
        """Without its braces."""
        if self.take("{"):
            return self.until("}")
        if (token := self.peek()) in ("", "}", "&", "\\end", "\\\\"):
            raise LatexError(f'0: "{self.command}" lacks an argument.')
        self.take(token)
        return token

    def optional(self) -> str | None:
        return self.until("]") if self.take("[") else None

    def until(self, end: str) -> str:
        """The text before `end`, which is taken too."""
        text = self._before((end,))
        if self.next() != end:
            raise LatexError(f'0: "{self.command}" lacks its closing "{end}".')
        return text

    def rest_of_group(self) -> str:
        """All that a switch such as \\small holds for."""
        return self._before(("&", "\\\\", "\\cr"))

    def matched(self, pattern: str) -> str:
        """Takes what the pattern matches of the next few tokens, if anything."""
        match = re.match(pattern, "".join(reversed(self._tokens[-40:])))
        del self._tokens[len(self._tokens) - len(TOKEN.findall(match[0] if match else "")) :]
        return match[0] if match else ""

    def _before(self, ends: tuple[str, ...]) -> str:
        parts, depth = [], 0
        nests = ("{",) if "}" in ends or "]" in ends else ("{", "\\begin", "\\left")
        closers = ("}",) if len(nests) == 1 else ("}", "\\end", "\\right")
        while self._tokens and (depth or self._tokens[-1] not in (*ends, *closers)):
            parts.append(token := self.next())
            depth += (token in nests) - (token in closers)
        return joined(parts)

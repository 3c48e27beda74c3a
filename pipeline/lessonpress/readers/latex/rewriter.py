"""One pass over a formula that expands macros and rewrites what math-core lacks."""

import re
from collections.abc import Mapping
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from lessonpress.readers.latex import environments
from lessonpress.readers.latex.commands import COMMANDS, DELIMITED, DISCARDING, SIZES
from lessonpress.readers.latex.computed_commands import (
    LENGTH,
    composed,
    length,
    literal,
    quantity_command,
    with_limits,
)
from lessonpress.readers.latex.macros import Macro
from lessonpress.readers.latex.scanner import Scanner, joined
from lessonpress.readers.latex.styles import marker, styled

MAX_EXPANDED = 200_000
"""Characters that macros may add to one formula."""
TEXT = ("text", "textbf", "textit", "textrm", "textsf", "texttt", "textsc", "emph", "fbox")
COLOUR_CODE = r"\s*#([0-9A-Fa-f]{6}|[0-9A-Fa-f]{3})\s*"
DEFINING = ("newcommand", "renewcommand", "providecommand")


class Rewriter:
    """One for each lesson, since a definition holds for the formulas after it."""

    def __init__(self, macros: Mapping[str, Macro]) -> None:
        self.macros = dict(macros)
        self._left_to_math_core: set[str] = set()
        self._room, self._keeps_tags = 0, False

    def rewrite(self, tex: str, *, keeps_tags: bool) -> str:
        self._room, self._keeps_tags = MAX_EXPANDED, keeps_tags
        try:
            return self._maths(tex)
        except RecursionError:
            raise LatexError("0: Its commands nest too deeply.") from None

    def _maths(self, tex: str) -> str:
        scanner, out = Scanner(tex), []
        while token := scanner.next():
            name, scanner.command = token[1:], token
            if not token[0].isascii() and not _converts(token):
                out.append(f"\\text{{{token}}}")
            elif name in ("limits", "nolimits"):
                # math-core takes these only after an operator of its own.
                last = next((part for part in reversed(out) if part.strip()), "")
                out.append(token if last and _converts(f"{last}{token}") else "")
            elif token[0] != "\\" or name in self._left_to_math_core:
                out.append(token)
            elif (expansion := self._expansion(name, scanner)) is not None:
                self._read_again(scanner, expansion)
            else:
                out.append(self._output(name, scanner))
        return joined(out)

    def _read_again(self, scanner: Scanner, tex: str) -> None:
        self._room -= len(tex) + 20
        if self._room < 0:
            raise LatexError(f'0: "{scanner.command}" expands without end.')
        scanner.push(tex)

    def _expansion(self, name: str, scanner: Scanner) -> str | None:
        """TeX that may need more rewriting."""
        if name in self.macros:
            return self.macros[name].expanded(scanner)
        if name in COMMANDS:
            return Macro(COMMANDS[name]).expanded(scanner)
        if name in SIZES:
            return styled(f"size:{SIZES[name]}", scanner.rest_of_group())
        if name in DISCARDING or name in DELIMITED:
            scanner.take("*")
            left, right = DELIMITED.get(name, ("", ""))
            inside = scanner.argument()
            return f"\\left{left} {inside}\\right{right}" if left else ""
        return quantity_command(name, scanner) or composed(name, scanner)

    def _output(self, name: str, scanner: Scanner) -> str:
        match name:
            case "begin":
                return environments.begin(scanner, self._keeps_tags)
            case "end":
                return environments.end(scanner, self._keeps_tags)
            case "\\":
                gap = length(scanner.matched(rf"\*?(?:\[{LENGTH}\])?").strip("*[]"))
                return (gap and marker(f"gap:{gap}")) + "\\\\"
            case "\n" | "\t" | "":
                return "\\ " + name
            case "hspace" | "mspace" | "hskip" | "mskip" | "kern" | "mkern":
                scanner.take("*")
                written = scanner.matched(LENGTH) or scanner.argument()
                return f"\\hspace{{{length(written) or written}}}"
            case "color" if scanner.peek() == "{":
                code = re.fullmatch(COLOUR_CODE, colour := scanner.argument())
                digits = code and "".join(d * (6 // len(code[1])) for d in code[1])
                return f"\\color[HTML]{{{digits}}}" if digits else f"\\color{{{colour}}}"
            case "def" | "gdef" | "edef" | "xdef" | "let":
                self._define(command := scanner.argument(), None)
                return "\\" + {"edef": "def", "xdef": "gdef"}.get(name, name) + command
            case "DeclarePairedDelimiter":
                command, left, right = (scanner.argument() for _ in range(3))
                self._define(command, Macro(f"\\left{left} #1\\right{right}"))
                return ""
            case "mathop":
                return f"\\mathop{{{self._maths(with_limits(scanner))}}}"
            case _ if re.fullmatch("[bB]igg?[lrm]?", name) and scanner.peek() in ("<", ">"):
                return f"\\{name}" + {"<": "\\langle", ">": "\\rangle"}[scanner.argument()]
            case "verb":
                return self._text("texttt", literal(scanner.until(scanner.next())))
            case _ if name in DEFINING:
                return self._definition(scanner, replaces=name != "providecommand")
            case _ if name in TEXT:
                return self._text(name, scanner.argument())
        return f"\\{name}"

    def _define(self, command: str, macro: Macro | None) -> None:
        name = command.strip().removeprefix("\\")
        self.macros.pop(name, None)
        self._left_to_math_core.discard(name)
        if macro:
            self.macros[name] = macro
        else:
            self._left_to_math_core.add(name)

    def _definition(self, scanner: Scanner, *, replaces: bool) -> str:
        scanner.take("*")
        command, count, default = scanner.argument(), scanner.optional() or "0", scanner.optional()
        body = scanner.argument()
        if not re.fullmatch(r"\s*[0-9]\s*", count):
            raise LatexError(f'0: "{command}" cannot have {count} arguments.')
        if not replaces and command[1:] in (*self.macros, *self._left_to_math_core):
            return ""
        is_ours = default is not None or re.search(r"\\(?:ce|pu|SI|si|qty|num|unit|text)\b", body)
        self._define(command, Macro(body, default, int(count)) if is_ours else None)
        # math-core has many commands, such as \R, that LaTeX leaves for authors to define.
        start = f"\\providecommand{{{command}}}" + f"{{}}\\renewcommand{{{command}}}" * replaces
        return "" if is_ours else f"{start}[{count}]{{{self._maths(body)}}}"

    def _text(self, name: str, text: str) -> str:
        """As MathJax reads it: `_` and `^` are characters, and there may be maths inside."""
        scanner, parts, words, depth = Scanner(text), [], list[str](), 0
        while token := scanner.next():
            depth += (token == "{") - (token == "}")
            is_command, scanner.command = token[0] == "\\", token
            if is_command and (token[1:] in self.macros or token[1:] in COMMANDS):
                self._read_again(scanner, self._expansion(token[1:], scanner) or "")
            elif depth or not (token == "$" or (is_command and not _is_for_text(token))):
                words.append(_IN_TEXT.get(token, "\\" + token if token[0] == "%" else token))
            else:
                parts += [f"\\{name}{{{joined(words)}}}", self._maths_in_text(token, scanner)]
                words = []
        parts.append(f"\\{name}{{{joined(words)}}}")
        return parts[0] if len(parts) == 1 else f"{{{''.join(parts)}}}"

    def _maths_in_text(self, token: str, scanner: Scanner) -> str:
        if token in ("$", "\\("):
            token = scanner.until("$" if token == "$" else "\\)")
        while token[:1] == "\\" and token[1:].partition("{")[0].isalpha() and scanner.matched("{"):
            token += f"{{{scanner.until('}')}}}"
        return f"{{{self._maths(token)}}}"


_IN_TEXT = {"_": r"\_", "&": r"\&", "#": r"\#", "^": r"\textasciicircum ", "\\\\": " "}


@lru_cache(maxsize=1024)
def _converts(tex: str) -> bool:
    try:
        LatexToMathML().convert_with_local_state(tex, displaystyle=False)
    except LatexError:
        return False
    return True


def _is_for_text(command: str) -> bool:
    return command == "\\\\" or _converts(f"\\text{{{command}{{a}}}}")

"""One pass over a formula that expands macros and rewrites what math-core lacks."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from lessonpress.readers.latex import environments, quantities
from lessonpress.readers.latex.chemistry import chemical
from lessonpress.readers.latex.commands import COMMANDS, DELIMITED, DISCARDING, SIZES
from lessonpress.readers.latex.macros import Macro
from lessonpress.readers.latex.scanner import Scanner, joined
from lessonpress.readers.latex.styles import marker, styled

MAX_EXPANDED = 200_000
"""Characters that macros may add to one formula."""
LENGTH = r"\s*(-?(?:\d+\.?\d*|\.\d+))\s*(pt|em|ex|mu|mm|cm|in|px)\s*"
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
        return _quantity(name, scanner) or _composed(name, scanner)

    def _output(self, name: str, scanner: Scanner) -> str:
        match name:
            case "begin":
                return environments.begin(scanner, self._keeps_tags)
            case "end":
                return environments.end(scanner, self._keeps_tags)
            case "\\":
                gap = _length(scanner.matched(rf"\*?(?:\[{LENGTH}\])?").strip("*[]"))
                return (gap and marker(f"gap:{gap}")) + "\\\\"
            case "\n" | "\t" | "":
                return "\\ " + name
            case "hspace" | "mspace" | "hskip" | "mskip" | "kern" | "mkern":
                scanner.take("*")
                written = scanner.matched(LENGTH) or scanner.argument()
                return f"\\hspace{{{_length(written) or written}}}"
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
                return f"\\mathop{{{self._maths(_with_limits(scanner))}}}"
            case _ if re.fullmatch("[bB]igg?[lrm]?", name) and scanner.peek() in ("<", ">"):
                return f"\\{name}" + {"<": "\\langle", ">": "\\rangle"}[scanner.argument()]
            case "verb":
                return self._text("texttt", _literal(scanner.until(scanner.next())))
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


def _literal(text: str) -> str:
    return re.sub(r"[{}$%~]|\\", lambda c: {"\\": r"\textbackslash "}.get(c[0], "\\" + c[0]), text)


def _length(written: str) -> str:
    """In a unit that both CSS and math-core know. Empty if it is no length."""
    if not (parts := re.fullmatch(LENGTH, written)):
        return ""
    factor, name = {"mu": (1 / 18, "em"), "px": (0.75, "pt")}.get(parts[2], (1, parts[2]))
    return f"{float(parts[1]) * factor:.3f}".rstrip("0").rstrip(".") + name


def _quantity(name: str, scanner: Scanner) -> str | None:
    if name not in QUANTITIES or (name == "qty" and scanner.peek() not in ("{", "[")):
        return None
    scanner.optional()
    count, write = QUANTITIES[name]
    return f"{{{write(*(scanner.argument() for _ in range(count)))}}}"


def _range(low: str, high: str, units: str | None = None) -> str:
    ends = (quantities.quantity(n, units) if units else quantities.number(n) for n in (low, high))
    return r"\text{–}".join(ends)


QUANTITIES: dict[str, tuple[int, Callable[..., str]]] = {
    "ce": (1, chemical),
    "pu": (1, quantities.physical_unit),
    "num": (1, quantities.number),
    "ang": (1, quantities.angle),
    "numrange": (2, _range),
    **dict.fromkeys(("si", "unit"), (1, quantities.unit)),
    **dict.fromkeys(("SI", "qty"), (2, quantities.quantity)),
    **dict.fromkeys(("SIrange", "qtyrange"), (3, _range)),
}


def _composed(name: str, scanner: Scanner) -> str | None:
    """The commands that need more than a template."""
    argument = scanner.argument
    match name:
        case "smash":
            return styled(f"smash:{(scanner.optional() or '')[:2]}", argument())
        case "textcolor":
            model = scanner.optional()
            return f"{{\\color{f'[{model}]' if model else ''}{{{argument()}}}{argument()}}}"
        case "colorbox":
            return styled(f"fill:{argument().strip('# ')}", f"\\text{{{argument()}}}")
        case "fcolorbox":
            frame = f"frame:{argument().strip('# ')}"
            return styled(frame, f"\\colorbox{{{argument()}}}{{{argument()}}}")
        case "bbox":
            scanner.optional()
            return f"\\boxed{{{argument()}}}"
        case "rule":
            scanner.optional()
            return marker(f"rule:{_length(argument()) or 0},{_length(argument()) or 0}")
        case "multicolumn":
            count, _, inside = argument().strip(), argument(), argument()
            return marker(f"span:{count}") + inside
        case "dv" | "pdv":
            return _derivative(r"\mathrm{d}" if name == "dv" else r"\partial ", scanner)
        case "char" | "unicode":
            code = scanner.matched(r'"[0-9A-Fa-f]{1,5}|\d{1,6}') or argument()
            if digits := re.fullmatch(r'["x]([0-9A-Fa-f]{1,5})|(\d{1,6})', code):
                character = chr(int(digits[1], 16) if digits[1] else int(digits[2]))
                return f"\\text{{{_literal(character)}}}" if character.isprintable() else ""
            raise LatexError(f'0: "\\{name}" needs the number of a character.')
    return None


def _with_limits(scanner: Scanner) -> str:
    operator = scanner.argument()
    for sign, command in [("_", "underset"), ("^", "overset")] * 2 * scanner.take("\\limits"):
        if scanner.take(sign):
            limit = scanner.argument()
            limit += (
                f"{{{scanner.argument()}}}" if re.fullmatch(r"\\(?:math|text)\w*", limit) else ""
            )
            operator = f"\\{command}{{{limit}}}{{{operator}}}"
    return operator


def _derivative(sign: str, scanner: Scanner) -> str:
    order = scanner.optional()
    power, first = f"^{{{order}}}" if order else "", scanner.argument()
    top, bottom = (first, scanner.argument()) if scanner.peek() == "{" else ("", first)
    return f"\\frac{{{sign}{power}{top}}}{{{sign}{bottom}{power}}}"

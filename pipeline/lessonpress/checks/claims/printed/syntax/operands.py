"""Operands: numbers, variables, brackets and calls. What cannot be read is noted, never skipped."""

from abc import ABC, abstractmethod
from fractions import Fraction

from lessonpress.checks.claims.printed.arithmetic.evaluation import CONSTANTS
from lessonpress.checks.claims.printed.arithmetic.functions import INVERSE_TRIGONOMETRY
from lessonpress.checks.claims.printed.arithmetic.tree import (
    Call,
    Literal,
    Name,
    Node,
    Series,
    Vector,
)
from lessonpress.checks.claims.printed.arithmetic.units import find_unit
from lessonpress.checks.claims.printed.syntax.cursor import FIGURES, function_name
from lessonpress.checks.claims.printed.syntax.literals import LiteralReader
from lessonpress.checks.claims.printed.syntax.tokens import Token
from lessonpress.checks.claims.printed.words import SCALE_LETTERS
from lessonpress.numeric.numbers import Number

_BRACKET_FUNCTIONS = {"⌊": "floor", "⌈": "ceil", "|": "abs", "‖": "norm"}


class OperandParser(LiteralReader, ABC):
    @abstractmethod
    def formula(self) -> Node: ...

    @abstractmethod
    def powers(self, base: Node) -> Node: ...

    @abstractmethod
    def nested(self) -> bool:
        """Go one level down, if that is within the limit. The caller comes back up."""

    def operand(self) -> Node:
        """An operand without its unit or power."""
        token = self.tokens[self.index]
        if token.kind in FIGURES:
            return self.figure()
        node = self._compound(token) if self.nested() else Name("")
        self.depth -= 1
        return node

    def _compound(self, token: Token) -> Node:
        if token.kind == "open":
            return self._brackets(token)
        if token.kind == "word":
            return self._call() if self.is_call(self.index) else self._name()
        if token.kind == "command":
            return self._command()
        if token.kind == "bar":
            self.take()
            inner = self.formula()
            if self.tokens[self.index].text != token.text:
                return self.unknown("a bar in it is not closed")
            name = _BRACKET_FUNCTIONS[self.take().text]
            if self._subscript() not in ("", "_2"):
                return self.unknown("it uses a norm that is not supported")
            return self._called(name, [inner])
        if token.kind in ("symbol", "ellipsis"):
            self.take()
            self._subscript()
            return self.unknown(f"it uses {token.text}, which is not supported")
        return self.unknown("it is part of a longer formula")

    def _called(self, name: str, arguments: list[Node]) -> Call:
        self.side.operators.append(name)
        return Call(name, arguments)

    def _entries(self, opener: Token) -> list[list[Node]]:
        """The rows of formulas between two brackets."""
        self.take()
        rows = [[self.formula()]]
        while self.tokens[self.index].kind == "comma" and self.index < opener.partner:
            if self.take().text == ";":
                rows.append([])
            rows[-1].append(self.formula())
        if self.index != opener.partner:
            self.unknown("part of it in brackets is not arithmetic")
        self.index = opener.partner
        self.take()
        return rows

    def _brackets(self, opener: Token) -> Node:
        rows = self._entries(opener)
        if len(rows) > 1 and any(len(row) > 1 for row in rows):
            return Vector([Vector(row) for row in rows])
        entries = [entry for row in rows for entry in row]
        if opener.text in _BRACKET_FUNCTIONS:
            return self._called(_BRACKET_FUNCTIONS[opener.text], entries)
        if len(entries) > 1 or self._is_row(opener):
            return Vector(entries)
        return entries[0]

    def _is_row(self, opener: Token) -> bool:
        """Whether `[3]` is a row of one entry, and not a bracketed number."""
        if opener.text != "[":
            return False
        closer, after = self.tokens[self.index - 1], self.tokens[self.index]
        in_matrix = after.text == "," and self.tokens[self.index + 1].text == "["
        return in_matrix or after.text == "]" == closer.text or opener.end - opener.start > 7

    def _argument(self) -> Node:
        """An argument of a TeX command: braces, or one character."""
        token = self.tokens[self.index]
        if token.kind == "number" and len(token.text) == 2 and token.text.isdigit():
            first, second = (Number(Fraction(digit), Fraction(1), 1) for digit in token.text)
            literal = Literal(first, token.text[0], token.start, token.start + 1)
            self.side.literals.append(literal)
            self.tokens[self.index] = Token(
                "number",
                token.text[1],
                token.start + 1,
                token.end,
                "",
                "math",
                token.region,
                second,
            )
            return literal
        return self.operand()

    def _command(self) -> Node:
        command = self.take()
        name, in_tex = command.text, command.end - command.start > 1
        if name == "frac":
            self.side.operators.append("/")
            return Series(self._argument(), [("over", self._argument())])
        if name == "binom":
            return self._called(name, [self._argument(), self._argument()])
        if name == "pmod":
            return self.unknown("it is a congruence")
        if self.tokens[self.index].text == "[" and in_tex:
            inverse = self._called("^", [self.operand(), _constant(-1)])
            return Call("pow", [self.operand(), inverse])
        return self._called(name, [self._bare_argument()])

    def _call(self) -> Node:
        word = self.take()
        name = function_name(word.text) or ""
        base = self._log_base(word) if name == "log" else None
        exponent, length = self.whole_power(self.index)
        self.index += length
        if exponent == -1 and "a" + name in INVERSE_TRIGONOMETRY:
            name, length = "a" + name, 0
        token = self.tokens[self.index]
        if token.text == "(" and token.kind == "open":
            arguments = [entry for row in self._entries(token) for entry in row]
        else:
            arguments = [self._bare_argument(products=True)]
        call = (
            self._called("logarithm", [*arguments, base]) if base else self._called(name, arguments)
        )
        return Call("pow", [call, _constant(exponent)]) if length else call

    def _log_base(self, word: Token) -> Node | None:
        token, after = self.tokens[self.index], self.tokens[self.index + 1]
        if "_" in word.text:
            base = word.text[4:]
            if base.isascii() and base.isdigit() and len(base) < 9:
                return _constant(int(base))
            return Name("e") if base == "e" else self.unknown(f"the base of {word.text} is unknown")
        if token.kind == "subscript":
            self.take()
            return self.operand()
        attached = not token.gap and token.text in ("2", "10") and word.mode != "math"
        return self.figure() if attached and after.kind in ("open", "number") else None

    def _bare_argument(self, *, products: bool = False) -> Node:
        """The 30° of `sin 30°`, the 2π of `cos 2π`, the 5 of `√5`."""
        negative = self.tokens[self.index].text == "-" and self.take()
        braced = self.tokens[self.index].kind == "open"
        node = self.operand()
        if not braced:
            if self.tokens[self.index].text in ("°", "degrees") and isinstance(node, Literal):
                node.units = find_unit(self.take().text) or {}
            node = self.powers(node)
            token = self.tokens[self.index]
            if token.kind == "word" and not token.gap and self.is_variable(token) and products:
                node = Series(node, [("×", self.powers(self.operand()))])
            if self.tokens[self.index].text == "/" and not self.tokens[self.index].gap and products:
                self.doubt("without brackets it is unclear how much the function applies to")
        return Call("negate", [node]) if negative else node

    def _subscript(self) -> str:
        if self.tokens[self.index].text == "₂":
            self.take()
            return "_2"
        if self.tokens[self.index].kind != "subscript" or self.tokens[self.index + 1].kind == "end":
            return ""
        first = self.index + 1
        self.take((self.tokens[first].partner or first) + 1 - self.index)
        inside = self.tokens[first : min(self.index, first + 20)]
        return "_" + "".join(token.text for token in inside if token.kind not in ("open", "close"))

    def _name(self) -> Node:
        token = self.tokens[self.index]
        if token.number and self.last and not self.side.operators:  # the 2 + 7 = 9th row
            literal = Literal(token.number, token.text[:-2], token.start, self.take().end - 2)
            self.side.literals.append(literal)
            return literal
        if (
            token.text not in self.bindings
            and token.mode == "text"
            and (word := self.number_word())
        ):
            self.suffix(word)
            return word
        name = self.take().text + self._subscript()
        after = self.tokens[self.index]
        known = name in self.bindings or name in CONSTANTS
        bracketed = after.kind == "open" and not after.gap
        if name == "C" and bracketed and not known and self._counts_choices():
            return self._called("binom", self._entries(after)[0])
        if bracketed and name in self.bindings:
            known = any(t.kind == "operator" for t in self.tokens[self.index : self.index + 4])
            self.doubt(f"{name} may be a function")
        if bracketed and (after.text == "[" or not known):
            self.take(after.partner + 1 - self.index)  # f(2), M[0, 1]
            return self.unknown(f"it uses {name}{after.text}…, whose value is not stated")
        self.side.name = name
        if known:
            return self._variable(name)
        if 1 < len(name) < 5 and all(letter in self.bindings or letter == "π" for letter in name):
            self.side.juxtaposed = True
            *factors, last = map(self._variable, name)
            rest = [("×", factor) for factor in (*factors[1:], self.powers(last))]
            self.side.operators.append("×")
            return Series(factors[0], rest)
        return self.unknown(f"the value of {name} is not stated")

    def _counts_choices(self) -> bool:
        """The brackets of `C(5, 2)`."""
        opener, total, comma, chosen, closer = self.tokens[self.index : self.index + 5]
        if (opener.text, comma.text, closer.text) != ("(", ",", ")"):
            return False
        return bool(total.number and chosen.number and total.number.value > chosen.number.value)

    def _variable(self, name: str) -> Node:
        if (binding := self.bindings.get(name)) is None:
            after = self.tokens[self.index]
            if name == "e" and after.text != "^" and after.kind != "power":
                self.doubt("e may be a variable")
            self.side.constants.append(name)
            return Name(name)
        self.side.variables.append((name, binding))
        before, token = self.tokens[self.index - 2], self.tokens[self.index - 1]
        if before.number and token.mode != "math" and (find_unit(name) or name in SCALE_LETTERS):
            self.doubt(f"{name} may be a unit")
        if binding.doubt:
            self.doubt(binding.doubt)
        return binding.node


def _constant(value: int) -> Literal:
    return Literal(Number(Fraction(value)), str(value), 0, 0)

"""Operands: numbers, variables, brackets and calls. What cannot be read is noted, never skipped."""

from abc import ABC, abstractmethod

from lessonpress.numeric.numbers import Number
from lessonpress.numeric.prose.cursor import FIGURES
from lessonpress.numeric.prose.functions import CONSTANTS, OF_A_VECTOR, function_name
from lessonpress.numeric.prose.literals import LiteralReader
from lessonpress.numeric.prose.sides import Variable
from lessonpress.numeric.prose.tokens import Token
from lessonpress.numeric.prose.words import SCALE_LETTERS
from lessonpress.numeric.tree import Call, Literal, Name, Node, Series, Vector
from lessonpress.numeric.units import find_unit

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
                return self.unreadable("fragment")
            name = _BRACKET_FUNCTIONS[self.take().text]
            if self._subscript() not in ("", "_2"):
                return self.unreadable("unsupported", token.text)
            if name == "abs" and isinstance(inner, Vector):  # a size, a length or a determinant
                return self.unreadable("unsupported", token.text)
            return self._called(name, [inner])
        if token.kind == "misplaced":
            self.take()
            self.operand()
            return self.unreadable("script-without-braces", token.text)
        if token.kind in ("symbol", "ellipsis"):
            self.take()
            self._subscript()
            return self.unreadable("unsupported", token.text)
        return self.unreadable("fragment")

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
            self.unreadable("fragment")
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

    def _command(self) -> Node:
        command = self.take()
        name, in_tex = command.text, command.end - command.start > 1
        if name == "frac":
            self.side.operators.append("/")
            return Series(self.operand(), [("over", self.operand())])
        if name == "binom":
            return self._called("comb", [self.operand(), self.operand()])
        if name == "pmod":
            return self.unreadable("unsupported", "mod")
        if self.tokens[self.index].text == "[" and in_tex:
            inverse = self._called("pow", [self.operand(), _constant(-1)])
            return Call("pow", [self.operand(), inverse])
        return self._called(name, [self._bare_argument()])

    def _call(self) -> Node:
        word = self.take()
        name = function_name(word.text) or ""
        base = self._log_base(word) if name == "log" else None
        exponent, length = self.whole_power(self.index)
        self.index += length
        if exponent == -1 and length:  # an inverse, and no reciprocal
            name, length = function_name(f"arc{name}") or "", 0
            if not name:
                self.unreadable("unsupported", f"{word.text}⁻¹")
        token = self.tokens[self.index]
        if token.text == "(" and token.kind == "open":
            arguments = [entry for row in self._entries(token) for entry in row]
        else:
            arguments = [self._bare_argument(products=True)]
        if name in OF_A_VECTOR and len(arguments) > 1:
            arguments = [Vector(arguments)]
        self.side.operators.append("logarithm" if base else name)
        call = Call(name, [*arguments, base] if base else arguments)
        return Call("pow", [call, _constant(exponent)]) if length else call

    def _log_base(self, word: Token) -> Node | None:
        token, after = self.tokens[self.index], self.tokens[self.index + 1]
        if "_" in word.text:
            base = word.text[4:]
            if base.isascii() and base.isdigit() and len(base) < 9:
                return _constant(int(base))
            return Name("e") if base == "e" else self.unreadable("value-unknown", base)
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
                self.doubt("ambiguous-grouping")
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
            return self._called("comb", self._entries(after)[0])
        if bracketed and name in self.bindings:
            known = any(t.kind == "operator" for t in self.tokens[self.index : self.index + 4])
            self.doubt("ambiguous-word", name)
        if bracketed and (after.text == "[" or not known):
            self.take(after.partner + 1 - self.index)  # f(2), M[0, 1]
            return self.unreadable("value-unknown", f"{name}{after.text}…")
        self.side.name = name
        if known:
            return self._variable(name)
        if 1 < len(name) < 5 and all(letter in self.bindings or letter == "π" for letter in name):
            self.side.juxtaposed = True
            *factors, last = map(self._variable, name)
            rest = [("×", factor) for factor in (*factors[1:], self.powers(last))]
            self.side.operators.append("×")
            return Series(factors[0], rest)
        if variable := self.farther(name):
            return self._bound(name, variable)
        return self.unreadable("value-unknown", name)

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
                self.doubt("ambiguous-word", name)
            self.side.constants.append(name)
            return Name(name)
        before, token = self.tokens[self.index - 2], self.tokens[self.index - 1]
        if before.number and token.mode != "math" and (find_unit(name) or name in SCALE_LETTERS):
            self.doubt("ambiguous-word", name)
        return self._bound(name, binding)

    def _bound(self, name: str, variable: Variable) -> Name:
        self.side.variables.append((name, variable))
        if variable.doubt:
            self.doubt(*variable.doubt)
        return Name(name)


def _constant(value: int) -> Literal:
    return Literal(Number(value), str(value), 0, 0)

"""The parser for checks: a small subset of Python's syntax. Nothing is passed to `eval`."""

import ast
import re
import warnings
from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import Struct

from lessonpress.numeric import tree
from lessonpress.numeric.numbers import MAX_DIGITS, simplest
from lessonpress.numeric.tree import Node, Quantity
from lessonpress.numeric.unit_literals import Attached, split_units

MAX_LENGTH = 5000
MAX_DEPTH = 100
MODULES = ("np", "numpy", "math")
"""`np.exp` is another spelling of `exp`."""
PROPERTIES = {"T": "transpose", "shape": "shape", "size": "size", "ndim": "ndim"}
METHODS = (
    "sum",
    "prod",
    "mean",
    "var",
    "std",
    "min",
    "max",
    "argmin",
    "argmax",
    "round",
    "reshape",
)

_SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"},
    **{ast.Mod: "mod", ast.MatMult: "@", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
_TRUE, _FALSE = Quantity(True), Quantity(False)
_TYPOGRAPHY = str.maketrans("×÷−", "*/-")
_SUBSET = "Use numbers, names, lists, arithmetic, comparisons, indexing and the listed functions."


class ExpressionError(Exception):
    def __init__(self, code: str, message: str, hint: str, position: int | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.hint, self.position = code, message, hint, position


def refused(reason: str, hint: str = _SUBSET, position: int | None = None) -> ExpressionError:
    return ExpressionError("expression-refused", f"is refused: {reason}", hint, position)


def invalid(reason: str, hint: str, position: int | None = None) -> ExpressionError:
    return ExpressionError("expression-invalid", f"cannot be read: {reason}", hint, position)


class Expression(Struct):
    text: str
    tree: Node
    names: dict[str, int] = {}
    """The names that it needs from outside, each with its first position."""
    called: set[str] = set()
    spans: dict[int, tuple[int, int]] = {}
    """Where each node is written, by its `id`."""

    def position(self, node: Node) -> int:
        return self.spans.get(id(node), (0, 0))[0]

    def source(self, node: Node) -> str:
        return self.text[slice(*self.spans.get(id(node), (0, None)))]


@lru_cache(maxsize=1024)
def parse_expression(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise refused(f"it is longer than {MAX_LENGTH:,} characters", "Split it up with `let`.")
    text = text.strip().replace("\n", " ").replace("\r", " ")
    if "'" not in text and '"' not in text:
        text = text.translate(_TYPOGRAPHY)
    plain, attached = split_units(text)
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(plain, mode="eval").body
    except (RecursionError, MemoryError):
        raise refused("it nests too deeply", "Split it up with `let`.") from None
    except (SyntaxError, ValueError) as error:
        raise _unreadable(text, error) from None
    expression = Expression(text, _TRUE)
    expression.tree = _Translator(expression, plain, attached).node(body)
    return expression


def _unreadable(text: str, error: Exception) -> ExpressionError:
    if re.search(r"\bimport\b|;", text):
        return refused("imports and statements are not allowed")
    if "too many nested" in str(error):
        return refused("it nests too deeply", "Split it up with `let`.")
    hint = "Write it as in Python, with * for every product and no commas inside numbers."
    if re.search(r"(?<![=!<>])=(?!=)", text) and "==" not in text:
        hint = "Compare with ==, not =."
    elif noun := re.search(
        r"(?<![\w.])[\d.]+ (?!(?:if|else|for|and|or|in)\b)([^\W\d]\w*)", split_units(text)[0]
    ):
        hint = f"{noun[1]} is not a unit. Leave it out, or put * before it. {hint}"
    position = max((getattr(error, "offset", None) or 1) - 1, 0)
    return invalid(getattr(error, "msg", str(error)), hint, position)


def _module_member(node: ast.AST) -> str | None:
    """`norm`, for `np.linalg.norm`."""
    if not isinstance(node, ast.Attribute):
        return None
    owner = node.value
    if isinstance(owner, ast.Attribute) and owner.attr == "linalg":
        owner = owner.value
    return node.attr if isinstance(owner, ast.Name) and owner.id in MODULES else None


class _Translator:
    """From Python's tree to ours. Whatever it has no case for is refused."""

    def __init__(self, expression: Expression, plain: str, attached: dict[int, Attached]) -> None:
        """`plain` is the text that Python read, which lacks what is `attached` to its numbers."""
        self.expression, self._plain, self._attached = expression, plain, attached
        self._ends = {start + each.length: each.end for start, each in attached.items()}
        self._bytes = plain.encode()
        self._bound: list[str] = []
        self._depth = 0

    def node(self, source: ast.expr) -> Node:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise self._refused(source, "it nests too deeply", "Split it up with `let`.")
        node = self._translate(source)
        self._depth -= 1
        self.expression.spans[id(node)] = self._span(source)
        return node

    def _span(self, source: ast.expr) -> tuple[int, int]:
        """Python counts columns in bytes."""
        start, end = source.col_offset, source.end_col_offset
        start, end = len(self._bytes[:start].decode()), len(self._bytes[:end].decode())
        return start, self._ends.get(end, end)

    def _refused(self, source: ast.expr, reason: str, hint: str = _SUBSET) -> ExpressionError:
        return refused(reason, hint, self._span(source)[0])

    def _nodes(self, sources: list[Any]) -> list[Node]:
        return [Quantity(None) if source is None else self.node(source) for source in sources]

    def _translate(self, source: ast.expr) -> Node:
        match source:
            case ast.Constant(value=bytes() | complex()):
                raise self._refused(source, "this syntax is not allowed")
            case ast.Constant():
                return self._with_units(self._constant(source), self._span(source)[0])
            case ast.Name(id=name):
                return self._name(source, name)
            case ast.Attribute() if member := _module_member(source):
                self.expression.called.add(member)
                return tree.Name(f"np.{self._name(source, member).text}")
            case ast.Attribute(attr=attribute):
                if attribute not in PROPERTIES:
                    hint = (
                        "The attributes are .T, .shape, .size and .ndim. Call a function instead."
                    )
                    raise self._refused(source, f"the attribute .{attribute} is not allowed", hint)
                return tree.Call(PROPERTIES[attribute], [self.node(source.value)])
            case ast.Call():
                return self._call(source)
            case ast.BinOp(left, ast.Pow(), right):
                return tree.Call("pow", self._nodes([left, right]))
            case ast.BinOp(op=ast.BitXor()):
                hint = "Write powers with **, as in 2**10."
                raise self._refused(source, "^ is not a power here", hint)
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                return tree.Series(self.node(left), [(_SIGNS[type(sign)], self.node(right))])
            case ast.UnaryOp(ast.USub(), operand):
                return tree.Call("negate", [self.node(operand)])
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.node(operand)
            case ast.UnaryOp(ast.Not(), operand):
                return tree.Conditional(self.node(operand), _FALSE, _TRUE)
            case ast.BoolOp(ast.And(), parts):
                return tree.AllOf(self._nodes(parts))
            case ast.BoolOp(ast.Or(), [first, *rest]):
                others = ast.copy_location(ast.BoolOp(ast.Or(), rest), source)
                return tree.Conditional(
                    self.node(first), _TRUE, self.node(others) if rest else _FALSE
                )
            case ast.Compare(left, signs, sides) if all(type(sign) in _SIGNS for sign in signs):
                relations = [_SIGNS[type(sign)] for sign in signs]
                return tree.Relations(
                    self.node(left), [*zip(relations, self._nodes(sides), strict=True)]
                )
            case ast.IfExp(test, then, otherwise):
                return tree.Conditional(*self._nodes([test, then, otherwise]))
            case ast.List(entries) | ast.Tuple(entries):
                return tree.Vector(self._nodes(entries))
            case ast.Dict(keys, values) if None not in keys:
                pairs = zip(keys, values, strict=True)
                return tree.Call("dict", self._nodes([part for pair in pairs for part in pair]))
            case ast.Subscript(target, index):
                parts = index.elts if isinstance(index, ast.Tuple) else [index]
                return tree.Index(self.node(target), self._nodes(parts))
            case ast.Slice(lower, upper, step):
                return tree.Call("slice", self._nodes([lower, upper, step]))
            case ast.Lambda():
                return self._lambda(source)
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(source)
        raise self._refused(source, f"this syntax ({type(source).__name__}) is not allowed")

    def _constant(self, source: ast.Constant) -> Quantity:
        start, end = self._span(source)
        text = self._plain[start:end].rstrip()
        if text.startswith("00") and source.value == 0:
            raise invalid("a comma splits a number in two", "Write 1000 or 1_000.", start)
        if isinstance(source.value, str) and re.search("[\ud800-\udfff]", source.value):
            raise invalid("its text holds half of a surrogate pair", "Type the character.", start)
        if not isinstance(source.value, float):
            return Quantity(source.value)
        is_short = len(text) < MAX_DIGITS and 1e-300 < source.value < 1e300
        return Quantity(Fraction(text) if is_short else source.value)

    def _with_units(self, number: Quantity, start: int) -> Node:
        if not (attached := self._attached.get(start)):
            return number
        number = Quantity(simplest(number.value * attached.factor))
        return tree.Measured(number, attached.units) if attached.units else number

    def _name(self, source: ast.expr, name: str) -> tree.Name:
        if name not in self._bound:
            if name.startswith("_"):
                raise self._refused(source, f"the name {name} starts with _")
            self.expression.names.setdefault(name, self._span(source)[0])
        return tree.Name(name)

    def _call(self, source: ast.Call) -> Node:
        if any(keyword.arg is None for keyword in source.keywords):
            raise self._refused(source, "unpacking is not allowed")
        called, arguments = source.func, source.args
        function: Node
        if (
            isinstance(called, ast.Attribute)
            and called.attr in METHODS
            and not _module_member(called)
        ):
            function, arguments = tree.Name(f"np.{called.attr}"), [called.value, *arguments]
        else:
            function = self.node(called)
        if isinstance(called, ast.Name):
            self.expression.called.add(called.id)
        keywords = {str(keyword.arg): self.node(keyword.value) for keyword in source.keywords}
        return tree.Apply(function, self._nodes(arguments), keywords)

    def _lambda(self, source: ast.Lambda) -> Node:
        parameters = [argument.arg for argument in source.args.args]
        if len(list(ast.iter_child_nodes(source.args))) != len(parameters):
            raise self._refused(source, "a lambda may only have plain parameters")
        outer, self._bound = self._bound, self._bound + parameters
        body, self._bound = self.node(source.body), outer
        return tree.Lambda(parameters, body)

    def _comprehension(self, source: ast.ListComp | ast.GeneratorExp) -> Node:
        outer, depth, loops = self._bound, self._depth, []
        for loop in source.generators:
            if not isinstance(loop.target, ast.Name) or loop.is_async:
                raise self._refused(source, "each `for` must bind one name")
            self._depth += 1
            items, self._bound = self.node(loop.iter), [*self._bound, loop.target.id]
            loops.append((loop.target.id, items, self._nodes(loop.ifs)))
        element, self._bound, self._depth = self.node(source.elt), outer, depth
        return tree.Comprehension(element, loops)

"""Which of Python's syntax an expression may use. All of it is vetted before any of it runs."""

import ast
import re
import warnings
from functools import lru_cache

from msgspec import Struct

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

_ALLOWED = (
    *(ast.Constant, ast.List, ast.Tuple, ast.Dict, ast.Subscript, ast.Slice, ast.IfExp, ast.Load),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.MatMult),
    *(ast.UnaryOp, ast.UAdd, ast.USub, ast.Not, ast.BoolOp, ast.And, ast.Or, ast.Call, ast.keyword),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)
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
    tree: ast.expr
    names: dict[str, int] = {}
    """The names that it needs from outside, each with its first position."""
    called: set[str] = set()

    def position(self, node: ast.AST) -> int:
        return len(self.text.encode()[: getattr(node, "col_offset", 0)].decode())

    def source(self, node: ast.expr) -> str:
        return self.text.encode()[node.col_offset : node.end_col_offset].decode()


@lru_cache(maxsize=1024)
def parse_expression(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise refused(f"it is longer than {MAX_LENGTH:,} characters", "Split it up with `let`.")
    text = text.strip().replace("\n", " ").replace("\r", " ")
    if "'" not in text and '"' not in text:
        text = text.translate(_TYPOGRAPHY)
    try:
        with warnings.catch_warnings(action="ignore"):
            expression = Expression(text, ast.parse(text, mode="eval").body)
    except (RecursionError, MemoryError):
        raise refused("it nests too deeply", "Split it up with `let`.") from None
    except (SyntaxError, ValueError) as error:
        raise _unreadable(text, error) from None
    _vet(expression, expression.tree, frozenset(), 0)
    return expression


def _unreadable(text: str, error: Exception) -> ExpressionError:
    if re.search(r"\bimport\b|;", text):
        return refused("imports and statements are not allowed")
    if "too many nested" in str(error):
        return refused("it nests too deeply", "Split it up with `let`.")
    hint = "Write it as in Python, with * for every product and no commas inside numbers."
    if re.search(r"(?<![=!<>])=(?!=)", text) and "==" not in text:
        hint = "Compare with ==, not =."
    position = max((getattr(error, "offset", None) or 1) - 1, 0)
    return invalid(getattr(error, "msg", str(error)), hint, position)


def module_member(node: ast.AST) -> str | None:
    """`norm`, for `np.linalg.norm`."""
    if not isinstance(node, ast.Attribute):
        return None
    owner = node.value
    if isinstance(owner, ast.Attribute) and owner.attr == "linalg":
        owner = owner.value
    return node.attr if isinstance(owner, ast.Name) and owner.id in MODULES else None


def _vet(expression: Expression, node: ast.AST, bound: frozenset[str], depth: int) -> None:
    def refuse(reason: str, hint: str = _SUBSET) -> ExpressionError:
        return refused(reason, hint, expression.position(node))

    if depth > MAX_DEPTH:
        raise refuse("it nests too deeply", "Split it up with `let`.")
    children: list[ast.AST] = list(ast.iter_child_nodes(node))
    name = node.id if isinstance(node, ast.Name) else module_member(node)
    match node:
        case _ if name is not None:
            if name not in bound:
                if name.startswith("_"):
                    raise refuse(f"the name {name} starts with _")
                expression.names.setdefault(name, expression.position(node))
            if isinstance(node, ast.Attribute):
                expression.called.add(name)
            return
        case ast.Call(func=ast.Attribute(attr=method) as function) if (
            method in METHODS and not module_member(function)
        ):
            children = [function.value, *node.args, *node.keywords]
        case ast.Call(func=ast.Name(id=called)):
            expression.called.add(called)
        case ast.Attribute(attr=attribute):
            if attribute not in PROPERTIES:
                hint = "The attributes are .T, .shape, .size and .ndim. Call a function instead."
                raise refuse(f"the attribute .{attribute} is not allowed", hint)
        case ast.Lambda(args=arguments, body=body):
            if len(list(ast.iter_child_nodes(arguments))) != len(arguments.args):
                raise refuse("a lambda may only have plain parameters")
            bound, children = bound | {argument.arg for argument in arguments.args}, [body]
        case ast.ListComp() | ast.GeneratorExp():
            for loop in node.generators:
                if not isinstance(loop.target, ast.Name) or loop.is_async:
                    raise refuse("each `for` must bind one name")
                _vet(expression, loop.iter, bound, depth := depth + 1)
                bound |= {loop.target.id}
                for condition in loop.ifs:
                    _vet(expression, condition, bound, depth)
            children = [node.elt]
        case ast.BinOp(op=ast.BitXor()):
            raise refuse("^ is not a power here", "Write powers with **, as in 2**10.")
        case ast.Constant(value=int(0)) if expression.source(node).startswith("00"):
            hint, position = "Write 1000 or 1_000.", expression.position(node)
            raise invalid("a comma splits a number in two", hint, position)
        case ast.Constant(value=bytes() | complex()) | ast.keyword(arg=None):
            raise refuse("this syntax is not allowed")
        case ast.Dict(keys=keys) if None in keys:
            raise refuse("unpacking is not allowed")
        case _ if not isinstance(node, _ALLOWED):
            raise refuse(f"this syntax ({type(node).__name__}) is not allowed")
    for child in children:
        _vet(expression, child, bound, depth + 1)

"""Walking a vetted expression."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from inspect import signature
from warnings import catch_warnings

import numpy as np
from msgspec import Struct, structs

from lessonpress.base.budget import PYTHON_STEP, TooMuchWorkError, spend
from lessonpress.checks.claims.quoted.checkfiles import Tolerance
from lessonpress.core.arrays import whole
from lessonpress.numeric.expressions.arithmetic import OPERATORS, indexed, multiply
from lessonpress.numeric.expressions.comparing import equals, equals_figures
from lessonpress.numeric.expressions.functions import CONSTANTS, FUNCTIONS, Function
from lessonpress.numeric.expressions.stating import (
    Written,
    is_left_stated,
    listed,
    plain,
    rank,
    scaled,
    written,
)
from lessonpress.numeric.expressions.syntax import (
    MAX_DEPTH,
    PROPERTIES,
    Expression,
    ExpressionError,
    invalid,
    module_member,
    refused,
)
from lessonpress.numeric.expressions.values import Value, admitted, kind_of

Names = Mapping[str, Value]


class Comparison(Struct):
    """One `==` or inequality that the verdict rests on."""

    computed_by: ast.expr
    computed: Value
    other: Value
    stated: Written | None
    holds: bool
    is_equality: bool = True


class Evaluation:
    def __init__(
        self,
        expression: Expression,
        functions: Mapping[str, Function],
        owner: object = None,
        tolerance: Tolerance | None = None,
    ) -> None:
        self.expression, self.functions = expression, functions
        self.owner, self.tolerance = owner, tolerance
        self.comparisons: list[Comparison] = []
        self._depth = 0
        self._failed_at: ast.expr | None = None

    def run(self, names: Names) -> Value:
        """The value, which is `Written` if it is still a number of the prose."""
        try:
            with np.errstate(all="raise", under="ignore"), catch_warnings(action="ignore"):
                return self._side(self.expression.tree, names)
        except (TooMuchWorkError, RecursionError, MemoryError) as error:
            reason = str(error) or "it needs too much memory"
            if isinstance(error, RecursionError):
                reason = "its functions call each other too deeply"
            hint = "Use a smaller example, or move the work into the project's own functions."
            raise refused(reason, hint, self._position()) from None
        except (ArithmeticError, ValueError, TypeError, LookupError) as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> ExpressionError:
        reason = str(error.args[-1] if error.args else type(error).__name__).rstrip(".")
        hint = "Check the numbers in the lesson, and the order and shapes of the arguments."
        if isinstance(self._failed_at, ast.Call):
            called = self.expression.source(self._failed_at.func)
            # Python's message names the wrapper, and not the function that the author knows.
            reason, is_misuse = re.subn(r"^\S+\(\) ", "", reason)
            reason = f"{called}{' ' if is_misuse else ': '}{reason}"
            if is_misuse and (function := self.functions.get(called.rpartition(".")[2])):
                with suppress(ValueError):
                    hint = f"Its parameters are: {', '.join(signature(function).parameters)}."
        message = f"cannot be computed: {reason}"
        return ExpressionError("expression-failed", message, hint, self._position())

    def _position(self) -> int:
        return self.expression.position(self._failed_at or self.expression.tree)

    def _value(self, node: ast.expr, names: Names) -> Value:
        return plain(self._side(node, names))

    def _side(self, node: ast.expr, names: Names) -> Value:
        self._depth += 1
        try:
            spend(2 * PYTHON_STEP)
            if self._depth > MAX_DEPTH + 20:
                raise TooMuchWorkError("its functions call each other too deeply")
            return self._walk(node, names)
        except Exception:
            self._failed_at = self._failed_at or node
            raise
        finally:
            self._depth -= 1

    def _walk(self, node: ast.expr, names: Names) -> Value:
        match node:
            case ast.Name(id=name):
                return names[name] if name in names else self._built_in(name)
            case ast.Constant():
                return admitted(node.value)
            case ast.BinOp():
                return self._operation(node, names)
            case ast.Compare():
                return self._compare(node, names)
            case ast.Call():
                return self._call(node, names)
            case ast.List() | ast.Tuple():
                return listed([self._side(item, names) for item in node.elts])
            case ast.Subscript():
                return self._subscript(node, names)
            case ast.Attribute():
                if member := module_member(node):
                    return self._built_in(member)
                return admitted(FUNCTIONS[PROPERTIES[node.attr]](self._value(node.value, names)))
            case ast.UnaryOp(op=ast.Not()):
                return not self._condition(node.operand, names)
            case ast.UnaryOp():
                operand, sign = (
                    self._side(node.operand, names),
                    -1 if isinstance(node.op, ast.USub) else 1,
                )
                if isinstance(operand, Written):
                    return scaled(operand, Fraction(sign))
                return admitted(multiply(operand, sign))
            case ast.BoolOp(op=ast.And()):
                return all(is_true(self._value(part, names)) for part in node.values)
            case ast.BoolOp():
                return any(self._condition(part, names) for part in node.values)
            case ast.IfExp():
                chosen = node.body if self._condition(node.test, names) else node.orelse
                return self._side(chosen, names)
            case ast.Dict():
                pairs = zip(node.keys, node.values, strict=True)
                return admitted(
                    {self._value(k, names): self._value(v, names) for k, v in pairs if k}
                )
            case ast.Lambda():
                return self._function(node, names)
            case ast.ListComp() | ast.GeneratorExp():
                scopes = self._loops(node.generators, names)
                return admitted([self._value(node.elt, scope) for scope in scopes])
        raise TypeError("a slice belongs inside an index")

    def _built_in(self, name: str) -> Value:
        return CONSTANTS[name] if name in CONSTANTS else self.functions[name]

    def _condition(self, node: ast.expr, names: Names) -> bool:
        """Its comparisons choose a branch; they confirm no number."""
        count = len(self.comparisons)
        value = self._value(node, names)
        del self.comparisons[count:]
        return bool(value) if isinstance(value, int | float) else is_true(value)

    def _operation(self, node: ast.BinOp, names: Names) -> Value:
        left, right = self._side(node.left, names), self._side(node.right, names)
        result = admitted(OPERATORS[type(node.op)](plain(left), plain(right)))
        # `percent / 100` and `size * GiB` keep the precision of what was printed.
        if isinstance(node.op, ast.Mult) and isinstance(right, Written):
            side, factor, factor_node = right, left, node.left
        else:
            side, factor, factor_node = left, right, node.right
        if (
            isinstance(side, Written)
            and isinstance(node.op, ast.Mult | ast.Div)
            and isinstance(factor, int | float)
            and 0 < abs(factor) < np.inf
            and not any(getattr(part, "id", None) in names for part in ast.walk(factor_node))
        ):
            exact = Fraction(str(factor + 0))
            product = scaled(side, exact if isinstance(node.op, ast.Mult) else 1 / exact)
            return structs.replace(product, value=result)
        return result

    def _subscript(self, node: ast.Subscript, names: Names) -> Value:
        def part(index: ast.expr) -> Value:
            if not isinstance(index, ast.Slice):
                return self._value(index, names)
            ends = (index.lower, index.upper, index.step)
            return slice(*(end and whole(self._value(end, names), "a slice", None) for end in ends))

        side = self._side(node.value, names)
        indices = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        parts = [part(index) for index in indices]
        if isinstance(side, Written) and side.figures.ndim:
            figures = np.asarray(indexed(side.figures, parts), object)
            spend(PYTHON_STEP * figures.size)
            return written(figures, side.owner, side.factor)
        return admitted(indexed(plain(side), parts))

    def _call(self, node: ast.Call, names: Names) -> Value:
        arguments = [self._value(argument, names) for argument in node.args]
        keywords = {str(word.arg): self._value(word.value, names) for word in node.keywords}
        called = node.func
        function: Value
        if isinstance(called, ast.Attribute) and called.attr not in PROPERTIES:
            function = self.functions[called.attr]
            if not module_member(called):
                arguments.insert(0, self._value(called.value, names))
        else:
            function = self._value(called, names) if not module_member(called) else None
        if not callable(function):
            # A slot named `sum` does not hide the function.
            name = module_member(called) or getattr(called, "id", "")
            if name not in self.functions:
                raise TypeError(f"{kind_of(function)} cannot be called")
            function = self.functions[name]
        return admitted(function(*arguments, **keywords))

    def _function(self, node: ast.Lambda, names: Names) -> Function:
        parameters = [argument.arg for argument in node.args.args]

        def apply(*arguments: Value) -> Value:
            if len(arguments) != len(parameters):
                raise TypeError(f"its parameters are ({', '.join(parameters)})")
            count = len(self.comparisons)
            given = zip(parameters, map(admitted, arguments), strict=True)
            value = self._value(node.body, {**names, **dict(given)})
            del self.comparisons[count:]
            return value

        return apply

    def _loops(self, loops: list[ast.comprehension], names: Names) -> Iterator[Names]:
        if not loops:
            yield names
            return
        items = self._value(loops[0].iter, names)
        spend(PYTHON_STEP * len(items))
        assert isinstance(loops[0].target, ast.Name)
        for item in items:
            scope = {**names, loops[0].target.id: admitted(item)}
            if all(self._condition(condition, scope) for condition in loops[0].ifs):
                yield from self._loops(loops[1:], scope)

    def _compare(self, node: ast.Compare, names: Names) -> Value:
        nodes = [node.left, *node.comparators]
        sides = [self._side(side, names) for side in nodes]
        result: Value = True
        for index, relation in enumerate(node.ops):
            left, right = sides[index : index + 2]
            if isinstance(relation, ast.Eq):
                holds = self._equal(nodes[index], left, nodes[index + 1], right)
            else:
                left, right = plain(left), plain(right)
                if isinstance(relation, ast.NotEq):
                    holds = not equals(left, right, self.tolerance)
                else:
                    holds = admitted(OPERATORS[type(relation)](left, right))
                record = Comparison(nodes[index], left, right, None, bool(np.all(holds)), False)
                self.comparisons.append(record)
            result = admitted(np.logical_and(result, holds)) if index else holds
        return result

    def _equal(self, left_node: ast.expr, left: Value, right_node: ast.expr, right: Value) -> bool:
        for node, side in ((left_node, left), (right_node, right)):
            if callable(side):
                name = self.expression.source(node)
                hint = "Call it, or give a {slot} or a `let` that name."
                raise invalid(
                    f"{name} is a function, not a value", hint, self.expression.position(node)
                )
        if is_left_stated(left, right, self.owner):
            left_node, left, right = right_node, right, left
        stated = right if rank(right, self.owner) else None
        if stated:
            holds = equals_figures(stated.figures.tolist(), plain(left), self.tolerance)
        else:
            holds = equals(plain(left), plain(right), self.tolerance)
        self.comparisons.append(Comparison(left_node, plain(left), plain(right), stated, holds))
        return holds


def is_true(value: Value) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, np.ndarray) and value.dtype.kind == "b" and value.size:
        return bool(value.all())
    raise TypeError(f"a comparison is needed, but this is {kind_of(value)}")

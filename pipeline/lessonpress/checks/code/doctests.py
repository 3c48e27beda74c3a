"""Comparing what a `pycon` prompt gave with what the lesson shows, by value."""

import ast
import doctest
import re
import warnings

from lessonpress.numeric.numbers import read_decimal
from lessonpress.numeric.precision import is_exact, rounds_to

DISPLAY_DIGITS = 7
"""NumPy and PyTorch round what they show, so a number this long may be a rounded one."""
_STRING = r"""(?<!\w)(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
_TOKEN = re.compile(
    rf"{_STRING}|(?:np|numpy)\.\w+\(?|(?:array|tensor)\(|,\s*(?:dtype=[\w.'<>|]+|shape=\([\d, ]*\))"
    r"|(?<![\w.])(?P<number>-?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)(?![\w.])|[\w.]+|\S"
)
_WRAPPER = re.compile(
    r"(?:(?:np|numpy)\.(?:u?int|float|complex|bool|str)\w*|(?:np\.)?array|tensor)\("
)


def _tokens(text: str) -> list[str]:
    """Without white space, and without the types that NumPy wraps around its values."""
    tokens: list[str] = []
    is_wrapper: list[bool] = []
    for match in _TOKEN.finditer(text.replace("<BLANKLINE>", "")):
        token = match[0]
        if token.endswith("("):
            is_wrapper.append(bool(_WRAPPER.fullmatch(token)))
            if is_wrapper[-1]:
                continue
        elif token == ")" and is_wrapper:
            if is_wrapper.pop():
                continue
        elif token[0] == "," and len(token) > 1 and is_wrapper[-1:] == [True]:
            continue
        tokens.append(re.sub(r"^(?:np|numpy)\.(?:(True|False)_|(nan|inf))$", r"\1\2", token))
    return tokens


def _same_token(stated: str, got: str) -> bool:
    if stated == got:
        return True
    if not all((match := _TOKEN.fullmatch(t)) and match["number"] for t in (stated, got)):
        return False
    shown, actual = (read_decimal(token.lstrip("-")) for token in (stated, got))
    if not shown or not actual:
        return False
    shown = shown.scaled(-1 if stated[0] == "-" else 1)
    if got.lstrip("-").isdigit():
        return shown.value == int(got)
    if not shown.value:
        return not actual.value
    is_rounded = "." in stated and shown.without_trailing_zeros().digits >= DISPLAY_DIGITS
    return is_exact(shown, float(got)) or (is_rounded and rounds_to(shown, float(got)))


def _same_literal(stated: str, got: str) -> bool:
    """Sets and dicts in another order, and text in other quotes."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return bool(ast.literal_eval(stated) == ast.literal_eval(got))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return False


def same_value(stated: str, got: str) -> bool:
    if stated == got:
        return True
    shown, actual = _tokens(stated), _tokens(got)
    if len(shown) == len(actual) and all(map(_same_token, shown, actual)):
        return True
    first, second = " ".join(shown), " ".join(actual)
    if "..." in stated:
        return doctest.OutputChecker().check_output(first, second, doctest.ELLIPSIS)
    return first.startswith(("{", "[", "(", "'", '"')) and _same_literal(first, second)

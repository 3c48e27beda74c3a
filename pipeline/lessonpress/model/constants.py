"""The values that the `constants` option names for the whole course."""

from functools import lru_cache
from keyword import iskeyword
from unicodedata import normalize

from lessonpress.base.budget import Budget, TooMuchWorkError
from lessonpress.numeric.evaluator import Evaluator
from lessonpress.numeric.prose.single_value import whole_value
from lessonpress.numeric.tree import Quantity


@lru_cache(maxsize=1024)
def constant_value(text: str) -> Quantity:
    """It is exact, and has no place in any lesson. Raises ValueError."""
    try:
        with Budget():
            if side := whole_value(text):
                return Evaluator().value(side.node, {})
    except (ArithmeticError, TypeError, LookupError, TooMuchWorkError):
        pass
    raise ValueError(f"“{text}” is not a number with its unit, such as 40 Mbit/s")


def written_constants(given: dict[str, object]) -> dict[str, str]:
    """From what YAML read. Raises ValueError for a bad name or value."""
    written = {normalize("NFKC", name): _as_text(value) for name, value in given.items()}
    for name, text in written.items():
        if not name.isidentifier() or iskeyword(name) or name.startswith("_"):
            raise ValueError(f"{name} cannot be a name: use letters, digits and _")
        constant_value(text)
    return written


def _as_text(value: object) -> str:
    return f"[{', '.join(map(_as_text, value))}]" if isinstance(value, list) else str(value).strip()

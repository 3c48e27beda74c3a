"""A block's variables as JSON, which expressions/values.py reads back. Nothing is pickled."""

import numbers
from base64 import b64encode
from decimal import Decimal
from types import ModuleType
from typing import Any

import msgspec
import numpy as np

MAX_VALUES = 250_000
"""In one variable."""
MAX_BYTES = 64 * 2**20
"""Of all of a lesson's variables, as JSON."""
MAX_NESTING = 8
TYPES = {"b": "|b1", "i": "<i8", "u": "<i8", "f": "<f8"}


class Exporter:
    def __init__(self) -> None:
        self._sent: dict[str, bytes | str] = {}
        self._bytes = self._values = 0

    def changes(self, namespace: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
        """The variables that differ from last time, and why others cannot be handed over."""
        variables, unusable = {}, {}
        for name, value in list(namespace.items()):
            if name.startswith("_") or callable(value) or isinstance(value, ModuleType):
                continue
            try:
                self._values = 0
                data = self._plain(value, 0)
                encoded = msgspec.json.encode(data)
                if self._sent.get(name) != encoded:
                    if self._bytes + len(encoded) > MAX_BYTES:
                        raise ValueError("the lesson's variables are too large in all")
                    self._bytes += len(encoded)
                    variables[name], self._sent[name] = data, encoded
            except Exception as error:
                if self._sent.get(name) != str(error):
                    unusable[name] = self._sent[name] = str(error)
        return variables, unusable

    def _count(self, values: int) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise ValueError(f"it holds more than {MAX_VALUES:,} values")

    def _plain(self, value: Any, depth: int) -> Any:
        if depth > MAX_NESTING:
            raise ValueError("it nests too deeply")
        if hasattr(value, "__array__") and not isinstance(value, str):
            array = np.asarray(value.detach() if hasattr(value, "detach") else value)
            self._count(array.size)
            fits = array.dtype != np.uint64 or array.max(initial=0) < 2**63
            if array.ndim and array.dtype.kind in TYPES and fits:
                kind = TYPES[array.dtype.kind]
                data = b64encode(array.astype(kind).tobytes()).decode()
                return {"array": data, "type": kind, "shape": array.shape}
            value = array.tolist()
        self._count(1 + len(value) // 8 if isinstance(value, str) else 1)
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return str(value)
        if isinstance(value, numbers.Integral):
            return {"number": hex(int(value)), "whole": True}
        if isinstance(value, numbers.Real | Decimal):
            return {"number": repr(float(value)), "whole": False}
        if isinstance(value, list | tuple | range):
            return [self._plain(item, depth + 1) for item in value]
        if isinstance(value, dict) and all(isinstance(key, str | int | float) for key in value):
            return {"pairs": [self._plain(pair, depth + 1) for pair in value.items()]}
        raise ValueError(f"it holds a {type(value).__name__}, not numbers, text or arrays")

"""Strict JSON, and the place in the file of a value or of a character inside a string."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NoReturn

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place
from lessonpress.base.limits import MAX_NESTING
from lessonpress.base.sources import Source

JsonPath = Sequence[str | int]

SEPARATORS = re.compile(r"[\s,:]*")
LEXEME = re.compile(r'"(?:[^"\\]++|\\.)*+"(\s*:)?|[\[\]{}]|NaN|-?Infinity|-?\d[\d.eE+-]*')
ESCAPE = re.compile(r"(\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|u....|.))")
SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_skip_value = json.JSONDecoder().raw_decode


class _NotStrictError(ValueError):
    pass


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise _NotStrictError
    return members


def _refuse(constant: str) -> NoReturn:
    raise _NotStrictError


_decode = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_refuse).decode


def read_json(source: Source) -> Any:
    """Refuses what readers would disagree on: duplicate keys, NaN, half a surrogate pair."""
    text = source.text
    try:
        value = _decode(text)
    except json.JSONDecodeError as error:
        if not text.strip():
            cause = "the file is empty"
        elif error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            cause = "the file ends too soon, as if it had been cut short"
        elif text.startswith(("//", "/*", "#", "```"), error.pos):
            cause = "it holds a comment or a code fence, which JSON does not allow"
        elif text[: error.pos + 1].rstrip("]} \t\n").endswith(",") and text[error.pos] in ",]}":
            cause = "it has a comma with no value after it"
        else:
            cause = error.msg.removesuffix(" at").lower()
        _fail(source, "json-invalid", error.pos, f"The JSON cannot be read: {cause}.")
    except (ValueError, RecursionError):
        _refuse_first_fault(source)
        raise
    if SURROGATE_ESCAPE.search(text) or _is_deeper(value, MAX_NESTING):
        _refuse_first_fault(source)
    return value


def _is_deeper(value: Any, levels: int) -> bool:
    layer = [value]
    for _ in range(levels + 1):
        layer = [item for item in layer if type(item) is dict or type(item) is list]
        if not layer:
            return False
        layer = [v for item in layer for v in (item.values() if type(item) is dict else item)]
    return True


def _fail(source: Source, code: str, offset: int, message: str) -> NoReturn:
    hint = "Get the file again from its publisher, or restore it from version control."
    raise ContentError(Diagnostic(code, source.place(offset), message, hint))


def _refuse_first_fault(source: Source) -> None:
    """The decoder says neither where a fault is nor which, so walk the text to find it."""
    open_keys: list[set[str]] = []
    for match in LEXEME.finditer(source.text):
        lexeme, at = match[0], match.start()
        if lexeme in ("[", "{"):
            open_keys.append(set())
            if len(open_keys) > MAX_NESTING:
                message = f"The JSON nests deeper than {MAX_NESTING} levels."
                _fail(source, "nesting-too-deep", at, message)
        elif lexeme in ("]", "}"):
            open_keys.pop()
        elif lexeme[0] == '"':
            string = _skip_value(lexeme)[0]
            if re.search("[\ud800-\udfff]", string):
                _fail(source, "json-invalid", at, "This string holds half of a surrogate pair.")
            if match[1]:
                if string in open_keys[-1]:
                    _fail(source, "json-duplicate-key", at, f"The key {string} appears twice.")
                open_keys[-1].add(string)
        elif not lexeme[-1].isdigit() or len(lexeme) > 1000:
            _fail(source, "json-invalid", at, f"{lexeme[:20]} is not a number that JSON can hold.")


def _members(text: str, start: int) -> Iterator[tuple[str | int, int]]:
    """The key or index, and the offset, of each value in the container at `start`."""

    def skip(position: int) -> int:
        match = SEPARATORS.match(text, position)
        return match.end() if match else position

    position, index = skip(start + 1), 0
    while text[position] not in "]}":
        key: str | int = index
        if text[start] == "{":
            key, position = _skip_value(text, position)
            position = skip(position)
        yield key, position
        position, index = skip(_skip_value(text, position)[1]), index + 1


class JsonPlaces:
    """Finds places in a file that `read_json` accepted."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._unread: dict[int, Iterator[tuple[str | int, int]]] = {}
        self._found: dict[tuple[int, str | int], int] = {}

    def _member(self, container: int, step: str | int) -> int | None:
        """A container is read only as far as is needed, and only once."""
        text = self.source.text
        if (container, step) not in self._found and text[container] in "[{":
            for key, offset in self._unread.setdefault(container, _members(text, container)):
                self._found[container, key] = offset
                if key == step:
                    break
        return self._found.get((container, step))

    def _offset(self, path: JsonPath) -> int:
        """Of the value, or else of the nearest container that should have held it."""
        text = self.source.text
        offset = len(text) - len(text.lstrip())
        for step in path:
            if (member := self._member(offset, step)) is None:
                break
            offset = member
        return offset

    def of(self, *path: str | int) -> Place:
        return self.source.place(self._offset(path), _pointer(path))

    def inside(self, *path: str | int) -> Callable[[int], Place]:
        """From an offset in a string's value to its place in the file."""

        @cache
        def runs() -> tuple[list[int], list[int]]:
            """Where each run of characters between escapes starts, in the file and in the value."""
            text, start = self.source.text, self._offset(path)
            lengths = [*map(len, ESCAPE.split(text[start + 1 : _skip_value(text, start)[1]]))]
            in_file = [*accumulate(lengths, initial=start + 1)][::2]
            return in_file, [*accumulate([n + 1 for n in lengths[:-1:2]], initial=0)]

        def locate(offset: int) -> Place:
            in_file, in_value = runs()
            run = bisect_right(in_value, offset) - 1
            return self.source.place(in_file[run] + offset - in_value[run], pointer)

        pointer = _pointer(path)
        return locate


def _pointer(path: JsonPath) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)

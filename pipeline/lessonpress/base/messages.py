"""The words that readers see, from the catalogues in site/messages/ and the project's own.

`message` uses the catalogue of the innermost `with catalogue:` block, and English outside any.
"""

import re
from collections.abc import Iterable, Mapping
from contextvars import ContextVar, Token
from functools import cache
from typing import Self

import yaml

from lessonpress.base.languages import ENGLISH, locale_of, with_parents
from lessonpress.base.resources import SITE

Entry = str | dict[str, str]
"""A message, or its plural forms by CLDR category."""
Translations = dict[str, dict[str, Entry]]
"""Messages by language tag and key."""

_current: ContextVar["Catalogue | None"] = ContextVar("catalogue", default=None)


@cache
def catalogue(language: str = ENGLISH) -> dict[str, Entry]:
    """The messages that we ship in a language. Empty for most."""
    file = SITE / "messages" / f"{language}.yml"
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return dict(yaml.load(file.read_bytes(), loader)) if file.is_file() else {}


class Catalogue:
    """One language's messages, with the project's `own` over ours. English fills the gaps."""

    def __init__(
        self, language: str = ENGLISH, own: Mapping[str, Mapping[str, Entry]] = {}
    ) -> None:
        self.translated: dict[str, Entry] = {}
        for tag in with_parents(language)[::-1] if own or language != ENGLISH else ():
            self.translated.update({} if tag == ENGLISH else catalogue(tag), **own.get(tag, {}))
        # Numbers and dates among English words stay English.
        self.language = language if self.translated else ENGLISH
        self._english = catalogue()
        self._outer: list[Token[Catalogue | None]] = []

    def __enter__(self) -> Self:
        self._outer.append(_current.set(self))
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._outer.pop())

    def pattern(self, key: str, values: Mapping[str, object]) -> str:
        """The message with its parameters unfilled, in the plural form that `count` calls for."""
        entry = self.translated[key] if key in self.translated else self._english[key]
        if isinstance(entry, str):
            return entry
        count = values["count"]
        if self.language == ENGLISH or key not in self.translated:
            return entry["one"] if count == 1 and "one" in entry else entry["other"]
        assert isinstance(count, int)
        return entry.get(locale_of(self.language).plural_form(count), entry["other"])

    def printed(self, value: object) -> object:
        """A parameter as readers see it: a whole number has its digits grouped."""
        if type(value) is not int:
            return value
        if self.language == ENGLISH:
            return f"{value:,}"
        from babel.numbers import format_decimal

        return format_decimal(value, locale=locale_of(self.language))

    def message(self, key: str, values: Mapping[str, object]) -> str:
        text = self.pattern(key, values)
        if "{" not in text:
            return text
        return text.format_map({name: self.printed(value) for name, value in values.items()})


class RecordingCatalogue(Catalogue):
    """English, which remembers how each message was made so that it can be translated later.

    Checks word a claim once, in English, for diagnostics and lesson data. Pages translate that.
    """

    def __init__(self) -> None:
        super().__init__()
        self._made: dict[str, tuple[str, Mapping[str, object]]] = {}

    def message(self, key: str, values: Mapping[str, object]) -> str:
        text = super().message(key, values)
        self._made[text] = key, values
        return text

    def translate(self, text: str, target: Catalogue) -> str:
        """`text` is a run of messages. Any other sentence in it stays as it is."""
        parts, start = [], 0
        ends = [*(found.start() for found in re.finditer(r"(?<=\.) |; ", text)), len(text)]
        while later := [end for end in ends if end > start]:
            end = next((end for end in reversed(later) if text[start:end] in self._made), later[0])
            following = end + (2 if text.startswith(";", end) else 1)
            parts += [self._translate_one(text[start:end], target), text[end:following]]
            start = following
        return "".join(parts)

    def _translate_one(self, text: str, target: Catalogue) -> str:
        if text not in self._made:
            return text
        key, values = self._made[text]
        inner = {n: v for n, v in values.items() if isinstance(v, str) and len(v) < len(text)}
        translated = {name: self.translate(value, target) for name, value in inner.items()}
        return target.message(key, {**values, **translated})


_english = cache(Catalogue)


def current_catalogue() -> Catalogue:
    return _current.get() or _english()


def message(key: str, /, **values: object) -> str:
    """The message as plain text. An unknown key or a missing parameter raises KeyError."""
    return (_current.get() or _english()).message(key, values)


def listed(items: Iterable[str]) -> str:
    return message("format.list_separator").join(items)

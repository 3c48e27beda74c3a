"""The words that readers see, from the message catalogue in site/messages/."""

from collections.abc import Iterable, Mapping
from functools import cache

import yaml

from lessonpress.base.resources import SITE

LANGUAGE = "en"

Entry = str | dict[str, str]
"""A message, or its plural forms by CLDR category."""


@cache
def catalogue() -> dict[str, Entry]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return dict(yaml.load((SITE / "messages" / f"{LANGUAGE}.yml").read_bytes(), loader))


def pattern(key: str, values: Mapping[str, object]) -> str:
    """The message with its parameters unfilled, in the plural form that `count` calls for."""
    entry = catalogue()[key]
    if isinstance(entry, str):
        return entry
    return entry["one" if values["count"] == 1 else "other"]


def printed(value: object) -> object:
    """A parameter as readers see it: a whole number has its digits grouped."""
    return f"{value:,}" if type(value) is int else value


def message(key: str, /, **values: object) -> str:
    """The message as plain text. An unknown key or a missing parameter raises KeyError."""
    text = pattern(key, values)
    return text.format_map({k: printed(v) for k, v in values.items()}) if "{" in text else text


def listed(items: Iterable[str]) -> str:
    return message("format.list_separator").join(items)

"""Language tags, and what CLDR says about each. Babel is loaded only for other languages."""

import re
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

ENGLISH = "en"


def language_tag(text: str) -> str | None:
    """As BCP 47 spells it, such as pt-BR or zh-Hant. None if the text is no tag."""
    if not re.fullmatch(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8}){0,4}", text):
        return None
    first, *rest = re.split("[-_]", text.lower())
    return "-".join([first, *({2: p.upper(), 4: p.title()}.get(len(p), p) for p in rest)])


def with_parents(tag: str) -> list[str]:
    """The most particular first: de-CH, then de."""
    parts = tag.split("-")
    return ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]


@cache
def locale_of(tag: str) -> "Locale":
    """English where CLDR does not know the language."""
    from babel import Locale, UnknownLocaleError

    for name in with_parents(tag):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(name, sep="-")
    return Locale(ENGLISH)


def uses_decimal_comma(tag: str) -> bool:
    return tag != ENGLISH and locale_of(tag).number_symbols["latn"]["decimal"] == ","


def text_direction(tag: str) -> str:
    return "ltr" if tag == ENGLISH else locale_of(tag).text_direction

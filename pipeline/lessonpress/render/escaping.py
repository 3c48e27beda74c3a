"""Prepare text for a page: escape it, quote it for a URL, or shorten it."""

from functools import lru_cache
from urllib.parse import quote

quoted = lru_cache(maxsize=4096)(quote)
"""A site path as a URL. Each is linked from many pages, and quoting is slow."""


def escaped(text: str) -> str:
    """Safe in an element, and in an attribute between double quotes."""
    if "&" in text or "<" in text or ">" in text or '"' in text:
        text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return text.replace('"', "&quot;")
    return text


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"

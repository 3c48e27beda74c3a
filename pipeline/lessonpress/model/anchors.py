"""Readable anchors for headings, by GitHub's rule."""

import re
import unicodedata

NOT_A_WORD = re.compile(r"[^\w\- ]")
RESERVED = re.compile(r"section-\d+|__.*|")
"""Every heading also answers to its `section-N`, and Material's own IDs start with `__`."""


def _keep_marks(match: re.Match[str]) -> str:
    return match[0] if unicodedata.category(match[0])[0] == "M" else ""


def slugify(title: str) -> str:
    anchor = title.lower().replace(" ", "-")
    if anchor.replace("-", "").isalnum():
        return anchor
    return NOT_A_WORD.sub(_keep_marks, anchor)


class Anchors:
    """Hands out each anchor once."""

    def __init__(self) -> None:
        self._repeats: dict[str, int] = {}
        self._count = 0

    def take(self, title: str) -> str:
        self._count += 1
        own_section = f"section-{self._count}"
        base = anchor = slugify(title) or own_section
        if base != own_section and RESERVED.fullmatch(base):
            base = anchor = f"{base.lstrip('_')}-heading"
        while anchor in self._repeats:
            self._repeats[base] += 1
            anchor = f"{base}-{self._repeats[base]}"
        self._repeats[anchor] = 0
        return anchor

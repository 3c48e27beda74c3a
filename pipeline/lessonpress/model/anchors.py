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


def other_spellings(title: str, anchor: str) -> list[str]:
    """With accents composed or not, and as MkDocs makes it from the title."""
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    in_mkdocs = re.sub(r"[-\s]+", "-", NOT_A_WORD.sub("", letters).strip().lower())
    repeat = anchor.removeprefix(slugify(title)).replace("-", "_")
    composed, decomposed = (unicodedata.normalize(form, anchor) for form in ("NFC", "NFD"))
    return [composed, decomposed, in_mkdocs and in_mkdocs + repeat]


class Anchors:
    """Hands out each anchor once."""

    def __init__(self) -> None:
        self._repeats: dict[str, int] = {}
        self._count = 0

    def reserve(self, anchor: str) -> bool:
        """For an anchor that an author chose, or an alias. False if it cannot be had."""
        if anchor in self._repeats or RESERVED.fullmatch(anchor) or anchor.startswith("lp:"):
            return False
        self._repeats[anchor] = 0
        return bool(re.fullmatch(r"[^\s\"'<>&]+", anchor))

    def take(self, title: str, reserved: str | None = None) -> str:
        self._count += 1
        if reserved:
            return reserved
        own_section = f"section-{self._count}"
        base = anchor = slugify(title) or own_section
        if base != own_section and RESERVED.fullmatch(base):
            base = anchor = f"{base.lstrip('_')}-heading"
        while anchor in self._repeats:
            self._repeats[base] += 1
            anchor = f"{base}-{self._repeats[base]}"
        self._repeats[anchor] = 0
        return anchor

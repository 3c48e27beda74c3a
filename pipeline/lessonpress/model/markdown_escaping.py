"""Plain text, written so that Markdown shows it as typed."""

import re

MARKUP = re.compile(
    r"[\\`\[\]<$~|]|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|\{(?=[{#])"
)


def as_typed(text: str) -> str:
    """For text inside a line. Marks that mean nothing where they stand are left readable."""
    return MARKUP.sub(r"\\\g<0>", text)

"""What a block of code has shown."""

from msgspec import Struct


class CodeOutput(Struct):
    printed: str = ""
    figures: list[bytes] = []
    """Each is an SVG file."""

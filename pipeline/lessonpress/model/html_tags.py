"""The tags of raw HTML, with their offsets. Only those on a safe list are markup.

These are patterns because HTML parsers give no offsets for attributes, which edits need.
"""

import re
from collections.abc import Iterator
from html import unescape

SAFE_TAGS = frozenset(
    """a abbr b bdi bdo blockquote br caption center cite code col colgroup dd del details dfn div
    dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s
    samp small span strong sub summary sup table tbody td tfoot th thead time tr u ul var wbr
    aside audio big button font iframe input option picture section select source track tt video
    """.split()  # noqa: SIM905 - one word a line would take sixty
)
NEED_ATTRIBUTES = ("audio", "font", "iframe", "source", "track", "video")
"""With none, such a tag shows nothing, and is more likely a word, as in `cp <source> <target>`."""
CONTROLS = ("button", "input", "option", "select")
"""They are markup only inside a block of HTML. With no form or script, they do nothing."""
TAG_NAME = re.compile(r"</?([A-Za-z][A-Za-z0-9-]*)|<!--")
TAG_OR_COMMENT = re.compile(
    r"""<!--(?:>|->|(?P<comment>.*?)(?:-->|\Z))"""
    r"""|<(?P<slash>/?)(?P<name>[A-Za-z][A-Za-z0-9-]*+)(?:[^<>"']|"[^"<]*+"|'[^'<]*+')*+>""",
    re.DOTALL,
)
ATTRIBUTE = re.compile(r"""([^\s=/>]++)(?:\s*+=\s*+(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?""")


def is_safe(src: str, position: int) -> bool:
    match = TAG_NAME.match(src, position)
    if not match:
        return False
    name = match[1]
    if name in NEED_ATTRIBUTES and src.startswith(f"<{name}>", position):
        return False
    # A lone capital is a type parameter, as in List<A>.
    return name is None or (name.lower() in SAFE_TAGS and not (len(name) == 1 and name.isupper()))


def attributes_of(tag: re.Match[str]) -> dict[str, str]:
    found = ATTRIBUTE.finditer(tag.string, tag.end("name"), tag.end() - 1)
    return {a[1].lower(): unescape(a[2] or a[3] or a[4] or "") for a in found}


def attribute_values(tag: re.Match[str], names: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    """Where the values of those attributes stand, in the text that `tag` was found in."""
    for attribute in ATTRIBUTE.finditer(tag.string, tag.end("name"), tag.end()):
        if attribute[1].lower() in names and attribute.lastindex != 1:
            yield attribute.span(attribute.lastindex or 0)

"""The tags of raw HTML, with their offsets. Only those on a safe list are markup."""

import re

SAFE_TAGS = frozenset(
    """a abbr b bdi bdo blockquote br caption center cite code col colgroup dd del details dfn div
    dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s
    samp small span strong sub summary sup table tbody td tfoot th thead time tr u ul var wbr
    """.split()  # noqa: SIM905 - one word a line would take sixty
)
TAG_NAME = re.compile(r"</?([A-Za-z][A-Za-z0-9-]*)|<!--")
TAG_OR_COMMENT = re.compile(
    r"""<!--(?:>|->|(?P<comment>.*?)(?:-->|\Z))"""
    r"""|<(?P<slash>/?)(?P<name>[A-Za-z][A-Za-z0-9-]*+)(?:[^<>"']|"[^"<]*+"|'[^'<]*+')*+>""",
    re.DOTALL,
)


def is_safe(src: str, position: int) -> bool:
    match = TAG_NAME.match(src, position)
    if not match:
        return False
    name = match[1]
    # A lone capital is a type parameter, as in List<A>.
    return name is None or (name.lower() in SAFE_TAGS and not (len(name) == 1 and name.isupper()))

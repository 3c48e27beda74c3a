"""The values of BibTeX fields as plain text, and the names in them as publishers write them."""

import re

LINEAGE = r"(?:Jr|Sr|II|III|IV)\.?"
TEX_COMMAND = re.compile(r"\\(?:emph|text\w\w|url|mathrm|it|em|bf)\b\s*|(?<!\\)\$")


def plain(tex: str) -> str:
    from pybtex.exceptions import PybtexError
    from pybtex.richtext import Text

    # A percent sign would start a comment.
    tex = re.sub(r"(?<!\\)%", r"\\%", TEX_COMMAND.sub("", tex))
    try:
        # render_as("text") gives the same, but scans every installed package on each call.
        tex = str(Text.from_latex(tex))
    except (PybtexError, ValueError, RecursionError):
        tex = tex.replace("{", "").replace("}", "")
    return " ".join(tex.replace("\\$", "$").split())


def usual_names(names: str) -> str:
    """Each as `von Last, Jr, First`, where it has named parts or its "Jr." is elsewhere."""
    if "=" not in names and not re.search(rf"\b{LINEAGE}(?!\w)", names):
        return names
    from pybtex.bibtex.utils import split_name_list

    return " and ".join(map(_usual_name, split_name_list(names)))


def _usual_name(name: str) -> str:
    if "family" in (parts := dict(re.findall(r"([\w-]+)\s*=\s*((?:[^,{]|\{[^}]*\})+)", name))):
        last = f"{parts.get('prefix', '')} {{{parts['family'].strip()}}}".strip()
        return f"{last}, {parts.get('suffix', '')}, {parts.get('given', '')}"
    if not (ending := re.fullmatch(rf"(.+?),?\s+({LINEAGE})", name.strip())):
        return name
    last, comma, first = ending[1].partition(",")
    if not comma:
        first, _, last = ending[1].rpartition(" ")
    return f"{last}, {ending[2]}, {first}"

"""Which fenced blocks are meant to run, by the words after their backticks."""

import re

from lessonpress.model.document import Fence

_MARKED = re.compile(
    r"\{python[ ,}]|(?:python3?|py)[ {](?:.*[ {,])?(?:run|exec=.?(?:on|true|yes|1).?)(?:[ ,}]|$)",
    re.IGNORECASE,
)
_INPUTS = re.compile(r"""\binputs? ?= ?(?:"([^"]*)"|'([^']*)'|([^\s}]+))""", re.IGNORECASE)
_QUOTED = re.compile(r"""(?<!exec)=(?:"[^"]*"|'[^']*')""")


def is_session(fence: Fence) -> bool:
    return fence.language == "pycon" or fence.token.content.lstrip().startswith(">>>")


def is_runnable(fence: Fence) -> bool:
    if not fence.language.startswith(("py", "{py")):
        return False
    words = _QUOTED.sub("", fence.token.info.strip()[:1000])
    if fence.language == "pycon":
        return not re.search(r"\bno[-_]?run\b", words, re.IGNORECASE)
    return bool(_MARKED.match(words))


def declared_inputs(fence: Fence) -> list[str]:
    """`inputs="a.csv, data/*.txt"`."""
    lists = ("".join(groups) for groups in _INPUTS.findall(fence.token.info))
    return [name.strip() for names in lists for name in names.split(",") if name.strip()]

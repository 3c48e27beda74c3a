"""A change with both of its ends: "from 40 to 50, a rise of 25%", "rose 10% to 55 from 50"."""

import re
from collections.abc import Iterator

from lessonpress.checks.claims.assertions import value_of
from lessonpress.checks.claims.worded.forms import Equality, Form, Match

_UP = "increas(?:e[ds]?|ing)|ris(?:e[sn]?|ing)|rose|gr(?:ew|ow(?:s|n|th|ing)?)|up|gain|jump(?:ed|s)?|climbed"
_DOWN = (
    "decreas(?:e[ds]?|ing)|declin(?:e[ds]?|ing)|f(?:ell|all(?:s|en|ing)?)|drop(?:s|ped)?|down"
    "|reduc(?:tion|e[ds])|shr(?:ank|inks)|saving"
)
_WAY = rf"\b(?P<way>{_UP}|{_DOWN})\b"
_OTHER_CLAUSE = "and|but|while|whereas|due|offset|primarily|mainly|because|which|including|driven|to|from|compared|with"
_GAP = rf"(?:,? (?!(?:{_OTHER_CLAUSE})\b)(?:[^\W\d][\w'’-]*+|@)){{0,12}}?,?"
"""Words that only say when, or of what: "for the year ended @"."""
_POINTS = r"(?: (?:percentage )?points?\b)?"
_BY = (
    rf"(?P<by>[#%]{_POINTS}(?: per \w+)?(?:,? or [#%]| \([#%]\))?)"
)
_OLD, _NEW = "(?P<old>[#%])", "(?P<new>[#%])"
_AGAINST = r"(?:from|(?:as )?compared (?:to|with)|versus)(?: [a-z]+){0,4}?"
_FORWARDS, _BACKWARDS = rf"from {_OLD}{_GAP} to {_NEW}", rf"{_NEW}{_GAP} {_AGAINST} {_OLD}"
_THAT_IS = r"(?:,| —|—|:| \(|,? (?:which |that )?(?:is|was|represents|representing)) ?(?:an? )?"


def _change(match: Match) -> Iterator[Equality]:
    old, new = match["old"], match["new"]
    before, after = value_of(old.node), value_of(new.node)
    if not before or not after or match.text("old") != match.text("new"):
        return
    if before.value <= 0 or after.value < 0:
        return  # a change from a loss has no agreed sign
    way = match.text("way")
    change = old - new if re.fullmatch(_DOWN, way) else new - old
    words = re.findall(r"[^\W\d]+", match.found[0])
    is_certain = len(words) <= 8 and not re.search("compared|versus", match.found[0])
    rounded = any(n.scale > 1 or n.number.has_decimals or n.percent > 1 for n in change.literals)
    kinds = re.findall("[#%]", match.text("by"))
    for kind, printed in zip(kinds, match.sides("by"), strict=True):
        if not way and printed.lone and match.outline.passage.text[printed.start - 1 : printed.end].strip("(")[0] not in "+-−":
            continue  # an unsigned percentage in brackets may be a share
        if match.text("old") == "#":
            yield Equality(change / old if kind == "%" else change, printed, is_certain, True, rounded)
        elif "point" in match.text("by") and len(kinds) == 1 and printed.lone:
            printed.lone.percent = 100
            yield Equality(change, printed, is_certain, True, rounded)
        elif kind == "%":
            # "From 40% to 50%, up 10%" is loose, and not false.
            yield Equality(change / old, printed, is_claimed=False)


_CUE = "(?:from|compared|versus).{0,50}[#%]"
FORMS = tuple(
    Form(_CUE, pattern, _change)
    for pattern in (
        rf"{_WAY}(?: by| of)? {_BY}{_GAP} {_FORWARDS}",
        rf"{_WAY}(?: by| of)? {_BY}{_GAP} to {_BACKWARDS}",
        rf"{_BY} {_WAY}{_GAP} {_FORWARDS}",
        *(
            rf"{ends}{_GAP}{_THAT_IS}{change}"
            for ends in (_FORWARDS, _BACKWARDS)
            for change in (rf"{_WAY}(?: by| of)? {_BY}", rf"{_BY} {_WAY}")
        ),
        rf"{_WAY}{_GAP} {_FORWARDS}{_GAP} (?:or )?by {_BY}",
        rf"{_FORWARDS}{_GAP} \((?P<by>%)\)",
        rf"{_NEW}{_GAP} (?:an? )?{_WAY}(?: by| of)? {_BY},? (?:from|over|compared (?:to|with))(?: [a-z]+){{0,4}}? {_OLD}(?!{_GAP} to )",
        rf"{_NEW}{_GAP} an? {_BY} {_WAY} (?:from|over) {_OLD}(?!{_GAP} to )",
    )
)

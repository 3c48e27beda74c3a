"""Which attributes an author's element may keep. None of them can run code or cover the page."""

import re

COMMON_ATTRIBUTES = ("id", "title", "lang", "dir", "align", "class", "style", "data-search-exclude")
_PLAYER = ("src", "controls", "loop", "muted", "preload")
ATTRIBUTES = {
    "a": ("href", "name", "download", "target"),
    "img": ("src", "srcset", "sizes", "alt", "width", "height"),
    "source": ("src", "srcset", "sizes", "media", "type", "width", "height"),
    "video": (*_PLAYER, "poster", "width", "height", "autoplay", "playsinline"),
    "audio": _PLAYER,
    "track": ("src", "kind", "label", "srclang", "default"),
    "iframe": ("src",),
    "input": ("type", "value", "placeholder", "checked", "disabled"),
    "font": ("color", "size"),
    "ol": ("start", "reversed", "type"),
    "li": ("value",),
    "table": ("width",),
    "td": ("colspan", "rowspan", "width", "valign"),
    "th": ("colspan", "rowspan", "scope", "width", "valign"),
    "col": ("span", "width"),
    "colgroup": ("span",),
    "details": ("open",),
    "time": ("datetime",),
}
OWN_CLASS = r"lp-|md-(?!button|typeset__)|mermaid$"
"""Those of marks, which no author may forge, and of the theme's own parts and scripts."""
STYLE = (
    r"\s*(?:(?:m(?:in|ax)-)?(?:width|height)|(?:margin|padding|border|font|text|flex)(?:-[a-z-]+)?"
    r"|color|background(?:-color)?|float|clear|display|gap|vertical-align|line-height|zoom"
    r"|justify-content|align-items|white-space|list-style(?:-type)?|aspect-ratio|object-fit)"
    r"\s*:(?:[\w\s#%.,/!]|(?<=\w)-|(?:rgba?|hsla?)\([\d\s.,%/]*\)|var\(--[\w-]+\))+"
)


def allowed_attributes(tag: str, attributes: dict[str, str]) -> dict[str, str]:
    allowed = (*COMMON_ATTRIBUTES, *ATTRIBUTES.get(tag, ()))
    kept = {name: value for name, value in attributes.items() if name in allowed}
    names = (name for name in kept.pop("class", "").split() if not re.match(OWN_CLASS, name))
    if classes := " ".join(names):
        kept["class"] = classes
    rules = (rule.strip() for rule in kept.pop("style", "").split(";"))
    if style := "; ".join(rule for rule in rules if re.fullmatch(STYLE, rule, re.IGNORECASE)):
        kept["style"] = style
    return kept

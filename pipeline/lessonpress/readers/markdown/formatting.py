"""Marks, insertions, sub- and superscripts, keys and Critic Markup.

Their signs are also those of arithmetic and code, so each is read only where it cannot be either.
"""

import re

from markdown_it.rules_inline import StateInline

from lessonpress.readers.markdown.construct import Construct, inline_plugin


def _paired(sign: str) -> str:
    """Not in `x == 1 == y` or `a==b==c`."""
    inside = rf"(?:[^{sign}`]|`[^`]*+`|{sign}(?!{sign})){{1,2000}}+"
    opening = rf"{sign}{sign}(?<![A-Za-z0-9)\]{sign}]..)(?![\s{sign}])"
    return rf"{opening}({inside})(?<!\s){sign}{sign}(?![A-Za-z0-9({sign}])"


MARK, INSERTION = _paired("="), _paired(r"\^")
# Not in 2^3^2, x^2+y^2 or a^b^c.
SUPERSCRIPT = (
    r"\^(?<![\[^]\^)(?:((?:[^\s^*=\[\]$`\\{}]|\\ ){1,40}+)\^(?![A-Za-z0-9({\[\\^]|[-−+.]\S)"
    r"|(T|[\d+−-]++(?=\^[A-Z(](?!\d))|[a-z]{2}(?=\^-[a-z]{2}))\^(?![\d^]))"
)
# Not in ~5, 5~10~20 or ~/a:~/b.
SUBSCRIPT = (
    r"~(?:(?<=[A-Za-zα-ωΑ-Ω)\]*]~)|(?<=\d~)(?=\w++~(?!\d)))"
    r"((?:[A-Za-z0-9α-ω()+−-]|\\ |[,.](?=\w+~(?!\w))){1,20}+)~(?!~)"
)
_KEY = r"""(?:[\w-]++|"[^"\n]++"|'[^'\n]++')"""
KEYS = rf"\+\+(?<![A-Za-z0-9+]..)({_KEY}(?:\+{_KEY}){{0,9}}+)\+\+(?![A-Za-z0-9+])"
CRITIC = r"\{(?:--(.{1,2000}?)--|\+\+(.{1,2000}?)\+\+|==(.{1,2000}?)==|>>(.{1,2000}?)<<)\}"
SUBSTITUTION = r"\{~~([^~]{0,2000}+)~>([^~]{0,2000}+)~~\}"

# For each first character: the pattern, and the tag and class of each of its groups.
FORMS = {
    "=": [(MARK, ["mark"])],
    "^": [(INSERTION, ["ins"]), (SUPERSCRIPT, ["sup", "sup"])],
    "~": [(SUBSCRIPT, ["sub"])],
    "{": [
        (CRITIC, ["del critic", "ins critic", "mark critic", "span critic comment"]),
        (SUBSTITUTION, ["del critic", "ins critic"]),
    ],
}


def formatted_text(state: StateInline, silent: bool) -> bool:
    limit = state.posMax
    for pattern, elements in () if silent else FORMS.get(state.src[state.pos], ()):
        if match := re.compile(pattern, re.DOTALL).match(state.src, state.pos, limit):
            for group, element in enumerate(elements, 1):
                if match[group]:
                    _push_element(state, element, *match.span(group))
            state.pos, state.posMax = match.end(), limit
            return True
    return False


def _push_element(state: StateInline, element: str, start: int, end: int) -> None:
    tag, _, classes = element.partition(" ")
    opening = state.push(f"{tag}_open", tag, 1)
    opening.map, opening.attrs = [state.pos, start], {"class": classes} if classes else {}
    state.pos, state.posMax = start, end
    if tag in ("sub", "sup") and "\\ " in state.src[start:end]:
        state.push("text_special", "", 0).content = state.src[start:end].replace("\\ ", " ")
    else:
        state.md.inline.tokenize(state)
    state.push(f"{tag}_close", tag, -1)


def keys(state: StateInline, silent: bool) -> bool:
    """`++ctrl+c++`. The token's `meta` has the class and the label of each key."""
    match = re.compile(KEYS).match(state.src, state.pos, state.posMax)
    if not match or silent:
        return False
    from pymdownx import keymap_db

    found = []
    for written in re.findall(_KEY, match[1]):
        name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", "-", written).lower()
        name = keymap_db.aliases.get(name, name)
        if written[0] not in "\"'" and name not in keymap_db.keymap:
            return False
        found.append(("", written[1:-1]) if written[0] in "\"'" else (name, keymap_db.keymap[name]))
    token = state.push("keys", "", 0)
    token.content, token.meta["keys"] = "+".join(label for _, label in found), found
    state.pos = match.end()
    return True


CONSTRUCTS = (
    Construct(
        inline_plugin(formatted_text),
        "=^~{",
        sign=(
            r"==[^\s=]",
            r"\^(?:[^\s^${}]++(?: [^\s^${}]++)?)?\^",
            r"~(?:[^\s~]++~|>)",
            r"\{(?:--|\+\+|==|>>)",
        ),
    ),
    Construct(inline_plugin(keys), "+", sign=r"\+\+[\w\"']"),
)

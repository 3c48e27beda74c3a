"""`[@key]`, `[@key, p. 3; @other]` and `[-@key]`: citations, which become ordinary links."""

import re
from collections import defaultdict
from collections.abc import Iterable
from string import ascii_lowercase
from typing import Literal, NamedTuple
from urllib.parse import quote

from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType
from msgspec.structs import replace

from lessonpress.base.diagnostics import Diagnostic, suggest
from lessonpress.model.claims import Span
from lessonpress.model.document import Document
from lessonpress.model.edits import Edit, as_markdown
from lessonpress.model.structures import Work
from lessonpress.readers.bibliography import Bibliography
from lessonpress.readers.markdown.construct import Construct, inline_plugin

_ITEM = r"(-?)@(\w[\w:./+-]*+)(,[^\[\];@]*+)?"
ITEM = re.compile(_ITEM)
CITATION = re.compile(rf"\[{_ITEM}(?:;\s*{_ITEM})*+\](?!\(|\[(?!-?@))")
MAX_SUGGESTIONS = 20


class _Mention(NamedTuple):
    work: Work
    words: Token
    """The link's text, which still lacks the year."""
    url: str
    rest: str


def citation(state: StateInline, silent: bool) -> bool:
    """Pushes the tokens that its Markdown in `content` would give."""
    match = CITATION.match(state.src, state.pos, state.posMax)
    if not match or silent or state.linkLevel or not state.env["origin"].is_source:
        return False
    if normalizeReference(match[0][1:-1]) in state.env.get("references", {}):
        return False
    bibliography: Bibliography | None = state.env["bibliography"]
    items = ITEM.findall(match[0][1:-1])
    works = [bibliography.find(key) if bibliography else None for _, key, _ in items]

    def push(kind: str, content: str = "", nesting: Literal[-1, 0, 1] = 0) -> Token:
        token = state.push(kind, "a" if nesting else "", nesting)
        token.content, token.map = content, list(match.span())
        return token

    first = push("text_special", "(" if all(works) else match[0])
    first.meta["unknown"] = [item[1] for item, work in zip(items, works, strict=True) if not work]
    state.env["has_citations"] = True
    state.pos = match.end()
    if not all(works):
        return True
    first.meta["mentions"] = mentions = []
    for number, ((year_only, _, locator), work) in enumerate(zip(items, works, strict=True), 1):
        assert work and bibliography
        url = work.url or f"{bibliography.page_url}#{quote(work.anchor, safe=':')}"
        rest = " ".join(locator.split()) + (")" if number == len(items) else "; ")
        opening = push("link_open", nesting=1)
        opening.attrs["href"] = url
        opening.meta["listed_at"] = "" if work.url else f"#{work.anchor}"
        words = push("text_special", "" if year_only else f"{work.label}, ")
        push("link_close", nesting=-1)
        push("text_special", rest)
        mentions.append(_Mention(work, words, url, rest))
    return True


def resolve_citations(document: Document, env: EnvType) -> None:
    """Now that all are known and have their offsets, note each one's year and edit, or fault."""
    bibliography: Bibliography | None = env["bibliography"]
    if "has_citations" not in env:
        return
    tokens = [t for inline in document.tokens for t in inline.children or () if "unknown" in t.meta]
    cited = _disambiguated(m.work for token in tokens for m in token.meta.get("mentions", ()))
    for token in tokens:
        assert token.map
        markdown = ""
        for work, words, url, rest in token.meta.get("mentions", ()):
            words.content += cited[work.anchor].year
            markdown += f"[{as_markdown(words.content)}]({url.replace('&', '&amp;')})"
            markdown += as_markdown(rest)
        if markdown:
            document.edits.append(Edit(token.map[0], token.map[1], f"({markdown}"))
        for key in token.meta["unknown"]:
            _report(document, bibliography, key, (token.map[0], token.map[1]))
    document.cited = list(cited.values())
    document.diagnostics += bibliography.faults if bibliography else []


def _disambiguated(works: Iterable[Work]) -> dict[str, Work]:
    """By anchor. Works that would read alike become 2020a, 2020b and so on, in order of title."""
    cited = {work.anchor: work for work in works}
    alike = defaultdict(list)
    for work in sorted(cited.values(), key=lambda work: (work.title.casefold(), work.anchor)):
        alike[work.label, work.year].append(work)
    for group in alike.values():
        for index, work in enumerate(group if len(group) > 1 else ()):
            letter = "z" * (index // 26) + ascii_lowercase[index % 26]
            year = work.year + ("" if work.year.isdigit() else "-") + letter
            cited[work.anchor] = replace(work, year=year)
    return cited


def _report(document: Document, bibliography: Bibliography | None, key: str, span: Span) -> None:
    if bibliography is None:
        message = f"[@{key}] shows as typed, because the project has no bibliography."
        hint = "Name a BibTeX file in the `bibliography` option, or write \\[ for a plain bracket."
        fault = Diagnostic("bibliography-missing", document.place(*span), message, hint, "warning")
    elif bibliography.explains(key):
        return
    else:
        is_early = len(document.diagnostics) < MAX_SUGGESTIONS
        keys = [entry.key for entry in bibliography.entries.values()] if is_early else []
        message = f"{bibliography.shown} has no entry with the key {key}."
        hint, fix = suggest(key, keys, "Add it."), document.spelling_fix(span, key, keys)
        fault = document.markup_fault("citation-unknown", span, message, hint, fix)
    document.diagnostics.append(fault)


CONSTRUCT = Construct(inline_plugin(citation), "[", is_native=True, rewrite=resolve_citations)

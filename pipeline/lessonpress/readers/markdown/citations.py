"""Pandoc's citations, as `[see @key, p. 3; -@other]` or `@key`. They become ordinary links."""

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
from lessonpress.readers.markdown.crossrefs import CROSSREF

_KEY = r"@(?:\{([^{}\s]++)\}|(\w++(?:[:./+#&?~-]++\w++)*+))"
ITEM = rf"([^\[\];@]*?)(?<![\w./])(-?){_KEY}([^\[\];@]*+)"
BRACKETS = r"\[([^\[\]@]{0,300}+@[^\[\]]{1,3000}+)\](?!\(|\[(?!-?@))"
IN_TEXT = rf"(?<![\w./@\[-]){_KEY}(?: \[([^\[\]@^]{{1,100}})\](?![(\[]))?"
MAX_SUGGESTIONS = 20


class _Mention(NamedTuple):
    work: Work
    words: Token
    """The link's text, which still lacks the year."""
    url: str
    before: str
    after: str


class _Item(NamedTuple):
    prefix: str
    is_year_only: bool
    key: str
    suffix: str


def citation(state: StateInline, silent: bool) -> bool:
    """Pushes the tokens that its Markdown in `content` would give."""
    if silent or "@" not in state.src or state.linkLevel or not state.env["origin"].is_source:
        return False
    bibliography: Bibliography | None = state.env["bibliography"]
    is_bare = state.src[state.pos] == "@"
    match = re.compile(IN_TEXT if is_bare else BRACKETS).match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if is_bare:
        # Any other word after an at sign is someone's handle.
        key = match[1] or match[2]
        if not (bibliography and bibliography.has(key)):
            return False
        items = [_Item("", True, key, f", {match[3]}" if match[3] else "")]
    else:
        items = _items(match[1])
        is_link = normalizeReference(match[1]) in state.env.get("references", {})
        if is_link or not items or (not bibliography and items[0].prefix):
            return False
    _push_citation(state, match, items, bibliography)
    return True


def _items(text: str) -> list[_Item]:
    """Empty unless all of the text is citations."""
    found = [re.fullmatch(ITEM, part) for part in text.split(";")]
    items = [_Item(m[1].lstrip(), bool(m[2]), m[3] or m[4], m[5].rstrip()) for m in found if m]
    has_crossref = any(CROSSREF.match(f"@{item.key}") for item in items)
    return items if len(items) == len(found) and not has_crossref else []


def _push_citation(
    state: StateInline, match: re.Match[str], items: list[_Item], bibliography: Bibliography | None
) -> None:
    def push(kind: str, content: str = "", nesting: Literal[-1, 0, 1] = 0) -> Token:
        token = state.push(kind, "a" if nesting else "", nesting)
        token.content, token.map = content, list(match.span())
        return token

    works = [bibliography.find(item.key) if bibliography else None for item in items]
    first = push("text_special", "" if all(works) else match[0])
    first.meta["unknown"] = [item.key for item, work in zip(items, works, strict=True) if not work]
    state.env["has_citations"] = True
    state.pos = match.end()
    if not all(works):
        return
    first.meta["mentions"] = mentions = []
    first.content = f"{works[0].label} (" if works[0] and match[0][0] == "@" else "("
    for number, (item, work) in enumerate(zip(items, works, strict=True), 1):
        assert work and bibliography
        url = work.url or f"{bibliography.page_url}#{quote(work.anchor, safe=':')}"
        before = re.sub(r"\s+", " ", re.sub(r"([*_]+)(\S+?)\1", r"\2", item.prefix))
        after = re.sub(r"\s+", " ", item.suffix) + (")" if number == len(items) else "; ")
        push("text_special", before)
        opening = push("link_open", nesting=1)
        opening.attrs["href"] = url
        opening.meta["listed_at"] = "" if work.url else f"#{work.anchor}"
        words = push("text_special", "" if item.is_year_only else f"{work.label}, ")
        push("link_close", nesting=-1)
        push("text_special", after)
        mentions.append(_Mention(work, words, url, before, after))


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
        for work, words, url, before, after in token.meta.get("mentions", ()):
            words.content += cited[work.anchor].year
            markdown += as_markdown(before)
            markdown += f"[{as_markdown(words.content)}]({url.replace('&', '&amp;')})"
            markdown += as_markdown(after)
        if markdown:
            document.edits.append(
                Edit(token.map[0], token.map[1], as_markdown(token.content) + markdown)
            )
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


CONSTRUCT = Construct(inline_plugin(citation), "[@", is_native=True, rewrite=resolve_citations)

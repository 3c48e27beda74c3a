"""The project's BibTeX file. It is read by pybtex, and only when a lesson cites something."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place
from lessonpress.base.sources import Source, read_source
from lessonpress.model.addresses import absolute_url
from lessonpress.model.settings import Settings
from lessonpress.model.structures import Work
from lessonpress.readers.bibtex_text import plain, usual_names
from lessonpress.readers.markdown.links import normalize_link

MOST_NAMES = 8
VENUES = (
    "journal",
    "journaltitle",
    "booktitle",
    "publisher",
    "institution",
    "school",
    "howpublished",
)
MONTHS = "January February March April May June July August September October November December"
SHOWN_FIELDS = ("author", "editor", "title", "year", "date", "url", "doi", *VENUES)
COMMENT = re.compile(r"^[ \t]*%.*", re.MULTILINE)
"""As in biber. pybtex would read an entry, or an e-mail address, in such a line."""


class Contents(NamedTuple):
    entries: dict[str, Any]
    flaws: dict[str, Diagnostic]
    """By key. A shared file gathers flawed entries, and only those that are cited matter."""


class Bibliography:
    def __init__(self, root: Path, shown: str, page_url: str) -> None:
        self._root, self.shown = root, shown
        self.page_url = page_url
        """The citing lesson's address, where a work with none of its own is listed."""
        self.faults: list[Diagnostic] = []
        self._works: dict[str, Work] = {}

    @cached_property
    def _contents(self) -> Contents:
        try:
            return _parse(read_source(self._root / self.shown, self.shown).text, self.shown)
        except ContentError as error:
            self.faults = error.diagnostics
            return Contents({}, {})

    @property
    def entries(self) -> dict[str, Any]:
        """By key in lower case. Empty, with `faults`, if the file cannot be read."""
        return self._contents.entries

    def has(self, key: str) -> bool:
        return key.lower() in self.entries or key.lower() in self._contents.flaws

    def explains(self, key: str) -> bool:
        """Whether `faults` already says why the key was not found."""
        return bool(self.faults) and (not self.entries or key.lower() in self._contents.flaws)

    def find(self, key: str) -> Work | None:
        key = key.lower()
        if flaw := self._contents.flaws.get(key):
            self.faults += [flaw] * (flaw not in self.faults)
        elif key not in self._works and (entry := self.entries.get(key)):
            parent = self.entries.get(entry.fields.get("crossref", "").lower())
            self._works[key] = _work(entry, parent)
        return self._works.get(key)


def bibliography_of(settings: Settings, page: str) -> Bibliography | None:
    name = settings.options.bibliography
    return Bibliography(settings.root, name, absolute_url(settings, page)) if name else None


@lru_cache(maxsize=1)
def _parse(text: str, shown: str) -> Contents:
    from pybtex.database.input.bibtex import LowLevelParser, Parser, UndefinedMacro, month_names
    from pybtex.exceptions import PybtexError
    from pybtex.utils import CaseInsensitiveDict

    source, contents = Source(shown, COMMENT.sub("", text)), Contents({}, {})

    def note_flaw(cause: object) -> None:
        key, place = reader.current_entry_key or "", source.place(reader.command_start)
        message = f"The entry {key} cannot be used: {cause}."
        hint = "Put values in braces, `and` between authors, and each key and field once."
        contents.flaws[key.lower()] = Diagnostic("bibliography-invalid", place, message, hint)

    def on_error(error: PybtexError) -> None:
        # After any other error, nothing tells where the next entry starts.
        if not (isinstance(error, UndefinedMacro) and reader.current_entry_key):
            raise error
        note_flaw(error)

    macros = CaseInsensitiveDict(month_names)
    macros.update({name: name for name in (*MONTHS.split(), "Sept")})
    reader = LowLevelParser(source.text, macros=macros, handle_error=on_error)
    try:
        for kind, body in reader:
            if kind.lower() in ("string", "preamble"):
                continue
            parser = Parser()
            try:
                parser.process_entry(kind, body[0], list(_tidied(body[1])))
            except PybtexError as error:
                note_flaw(error)
            for key, entry in parser.data.entries.items():
                if contents.entries.setdefault(key.lower(), entry) != entry:
                    note_flaw("an earlier entry has the same key")
    except (PybtexError, RecursionError) as error:
        place = Place(shown, getattr(error, "lineno", None) or 1)
        message = f"The BibTeX cannot be read: {error}."
        hint = "Look for a missing comma or brace."
        raise ContentError(Diagnostic("bibliography-invalid", place, message, hint)) from error
    return contents


def _tidied(fields: list[tuple[str, list[str]]]) -> Iterator[tuple[str, list[str]]]:
    """Publishers repeat fields such as `keywords`. That matters only for one that is shown."""
    seen: dict[str, list[str]] = {}
    for name, value in fields:
        name = name.lower()
        if name not in seen or (name in SHOWN_FIELDS and seen[name] != value):
            seen[name] = value
            yield name, [usual_names("".join(value))] if name in ("author", "editor") else value


def _work(entry: Any, parent: Any) -> Work:
    """`parent` is the entry that its `crossref` names, such as a paper's proceedings."""
    fields = entry.fields
    if parent:
        inherited = {"booktitle": parent.fields.get("title", ""), **parent.fields.lower()}
        fields = inherited | dict(fields.lower())
    people = entry.persons.get("author") or entry.persons.get("editor") or []
    has_others = bool(people) and str(people[-1]) == "others"
    people = people[: len(people) - has_others]
    surnames = [plain(" ".join(p.prelast_names + p.last_names)) for p in people[:MOST_NAMES]]
    title = plain(fields.get("title", entry.key))
    if len(people) > 2 or (has_others and people):
        label = f"{surnames[0]} et al."
    else:
        label = " and ".join(surnames) or plain(fields.get("organization", "")) or title
    names = [
        f"{plain(' '.join(person.first_names + person.middle_names))} {surname}".strip()
        + "".join(f" {plain(word)}" for word in person.lineage_names)
        for person, surname in zip(people, surnames, strict=False)
    ]
    names += ["others"] * (has_others or len(people) > MOST_NAMES)
    authors = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]])) or label
    year = plain(fields.get("year", "")) or fields.get("date", "")[:4] or "n.d."
    venue = next((fields[name] for name in VENUES if fields.get(name)), "")
    venue = ", ".join(
        filter(None, [f"{venue} {fields.get('volume', '')}".strip(), fields.get("pages")])
    )
    anchor = "ref:" + re.sub(r"[^\w:.-]", "-", entry.key)
    details = (plain(part).rstrip(".") + "." for part in (venue, fields.get("note")) if part)
    return Work(anchor, label, year, authors, title, " ".join(details), _url(fields))


def _url(fields: Any) -> str:
    def field(name: str) -> str:
        return re.sub(r"^\\url|[{}\\\s]", "", fields.get(name, ""))

    doi = re.sub(r"^(?:https?://(?:dx\.)?doi\.org/|doi:)", "", field("doi"))
    is_arxiv = (field("archiveprefix") or field("eprinttype") or "arxiv").lower() == "arxiv"
    for url in (
        field("url"),
        doi and f"https://doi.org/{quote(doi)}",
        f"https://arxiv.org/abs/{field('eprint')}" if is_arxiv and field("eprint") else "",
        field("howpublished"),
    ):
        if url.startswith(("https://", "http://")):
            return normalize_link(url).replace("(", "%28").replace(")", "%29")
    return ""

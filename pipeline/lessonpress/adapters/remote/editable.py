"""From a record to an authored lesson that rebuilds to the same content."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import yaml
from msgspec import to_builtins

from lessonpress.adapters.remote.import_sources import ImportSource
from lessonpress.base.diagnostics import Diagnostic, Place
from lessonpress.checks.code.runnable import is_runnable
from lessonpress.model.lesson import Lesson
from lessonpress.model.record import Record
from lessonpress.model.settings import Options
from lessonpress.readers.record import CheckedRecord

CARRIED_OVER = (
    *("id", "title", "description", "category", "format", "topic", "series", "author", "license"),
    *("rightsUrl", "version", "publishedDate", "revisionDate", "status", "evidenceScope"),
    *("contentCoverage", "interactiveUrl"),
)
RELATIONS = ("prerequisites", "related", "supersedes", "supersededBy")


def with_front_matter(front: dict[str, Any], body: str, origin: str) -> bytes:
    """A comment keeps the origin, since the lesson's own canonicalUrl will be this site's."""
    keys = yaml.dump(front, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True, width=100)
    comment = "".join(filter(str.isprintable, origin))
    return f"---\n# Imported from {comment}\n{keys}---\n\n{body.rstrip()}\n".encode()


def editable_lesson(
    record: Record, source: ImportSource, known_ids: set[str], options: Options
) -> tuple[bytes, list[Diagnostic]]:
    """Relations to lessons outside `known_ids` would not resolve, so they are left out."""
    facts, home = source.listed | to_builtins(record), record.canonical_url
    # Where the record is silent, the project's own author and terms must not fill the gap.
    facts["author"] = record.author or (options.author and home.split("/")[2])
    facts["license"] = record.license or (options.license and "Not stated")
    facts["rightsUrl"] = record.rights_url or (options.rights_url and home)
    if (record.interactive_url or "").startswith(f"{home}#"):
        del facts["interactiveUrl"]
    front = {key: facts[key] for key in (*CARRIED_OVER, "objective") if facts.get(key)}
    notes = []
    for key in RELATIONS:
        if kept := [name for name in facts.get(key, ()) if name in known_ids]:
            front[key] = kept
        if dropped := [name for name in facts.get(key, ()) if name not in known_ids]:
            message = f"{key} names {', '.join(dropped)}, which this project does not have."
            hint = "It was left out of the front matter."
            notes.append(
                Diagnostic("import-relation-dropped", Place(source.origin), message, hint, "note")
            )
    return with_front_matter(front, record.content, home), notes


def rebuilding_faults(original: CheckedRecord, rebuilt: Lesson) -> Iterator[Diagnostic]:
    document = original.document
    for fence in filter(is_runnable, document.fences):
        yield document.diagnostic(
            "import-runnable-code",
            fence.start,
            "In an editable lesson this block can run, which in a foreign record it never does.",
            "Read it first.",
            "error" if rebuilt.settings.options.run_python else "warning",
        )
    before, after = original.record.content, rebuilt.record.content
    if before != after:
        pairs = enumerate(zip_longest(before, after))
        offset = next(index for index, (old, new) in pairs if old != new)
        yield document.diagnostic(
            "import-not-editable",
            offset,
            f"As an authored lesson its contentHash would change: {_cause(original, offset)}.",
            "Import it without --editable.",
            expected=repr(before[offset : offset + 60]),
            found=repr(after[offset : offset + 60]),
        )


def _cause(original: CheckedRecord, offset: int) -> str:
    content, document = original.record.content, original.document
    if content[offset : offset + 1] == "\r":
        return "it has CR line ends, which become LF"
    if content[:1].isspace() or not content[offset:].strip():
        return "it has white space at its start or end, which is stripped"
    if any(
        f.language == "check" and offset < f.end for f in document.fences if f.start <= offset + 8
    ):
        return "it has a `check` block, which is taken out"
    if content.startswith("{{", offset):
        return "it has a {{ … }}, which is filled in"
    if any(
        link.destination and link.destination[0] <= offset <= link.destination[1]
        for link in document.links
    ):
        return "it has a relative link, which is made absolute"
    return "it has a citation key or a cross-reference, which is written out as a link"

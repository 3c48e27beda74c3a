"""The YAML at the top of an authored lesson. `models.FrontMatter` describes its keys."""

import re
from typing import Any

from msgspec import Struct

from lessonpress.base.diagnostics import ContentError, Diagnostic, Severity, nearest
from lessonpress.base.sources import Source
from lessonpress.base.yamlfiles import Node, fold_key, read_yaml, spellings
from lessonpress.model.addresses import MAX_NAME_BYTES, is_name
from lessonpress.readers.dates import AmbiguousDateError, parse_date

KINDS = {
    **dict.fromkeys(("id", "slug"), "name"),
    **dict.fromkeys(("publishedDate", "revisionDate"), "date"),
    **dict.fromkeys(("rightsUrl", "interactiveUrl"), "url"),
    **dict.fromkeys(("related", "supersedes", "supersededBy"), "list"),
    **dict.fromkeys(("prerequisites", "aliases", "silence"), "list"),
    **dict.fromkeys(("title", "category", "format", "description", "topic", "series"), "text"),
    **dict.fromkeys(("license", "version", "status", "evidenceScope", "contentCoverage"), "text"),
    "objective": "text",
    "author": "people",
    "draft": "flag",
}
KEYS = spellings(KINDS) | {"licence": "license", "authors": "author"}

OPENING = re.compile(r"\s*---[ \t]*\n")
CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
FIRST_KEY = re.compile(r"(?:\s*#.*\n)*+\s*(?:[\"']?\w[\w -]{0,40}[\"']?\s*:|---|\{)")
DRAFT = re.compile(r"""(?:^|[{,] *)["']?draft["']? *:\s*["']?(\w+)""", re.IGNORECASE | re.MULTILINE)


class FrontMatter(Struct):
    values: dict[str, Any] = {}
    offsets: dict[str, int] = {}
    """Where each value stands in the source."""
    body_offset: int = 0
    diagnostics: list[Diagnostic] = []


def read_front_matter(source: Source) -> FrontMatter:
    text = source.text
    opening = OPENING.match(text)
    # A rule at the top, with no key under it, is part of the lesson.
    if not opening or not FIRST_KEY.match(text, opening.end()):
        return FrontMatter()
    closing = CLOSING.search(text, opening.end())
    if not closing:
        message, hint = "The front matter never ends.", "Close it with a line of ---."
        place = source.place(text.index("---"))
        raise ContentError(Diagnostic("front-matter-invalid", place, message, hint))
    front = FrontMatter(body_offset=closing.end())
    root = read_yaml(source, opening.end(), closing.start())
    if isinstance(root.value, dict):
        for written, node in root.value.items():
            _read_key(front, source, written, node)
    elif root.value is not None:
        message, hint = "The front matter is not a list of keys.", "Put a space after each colon."
        raise ContentError(
            Diagnostic("front-matter-invalid", source.place(root.offset), message, hint)
        )
    return front


def says_draft(data: bytes) -> bool:
    """For an ordinary page, whose other keys are not ours to read and may be anything."""
    text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
    opening = OPENING.match(text)
    closing = opening and CLOSING.search(text, opening.end())
    values = DRAFT.findall(text, opening.end(), closing.start()) if opening and closing else []
    return any(Node(value, 0).boolean() for value in values)


def _read_key(front: FrontMatter, source: Source, written: str, node: Node) -> None:
    def report(code: str, at: int, message: str, hint: str, severity: Severity = "error") -> None:
        front.diagnostics.append(Diagnostic(code, source.place(at), message, hint, severity))

    key = KEYS.get(fold_key(written))
    if key is None:
        message = f"Front matter has no key {written}."
        if meant := nearest(fold_key(written), KEYS, cutoff=0.75):
            report("key-unknown", node.key_offset, message, f"Did you mean {KEYS[meant]}?")
        else:
            hint = f"It is not published. The keys are {', '.join(sorted(KINDS))}."
            report("key-unknown", node.key_offset, message, hint, "warning")
    elif key in front.offsets:
        report("front-matter-invalid", node.key_offset, f"{key} is given twice.", "Keep one.")
    else:
        front.offsets[key] = node.offset
        try:
            if value := _typed(KINDS[key], node):
                front.values[key] = value
        except _WrongValueError as error:
            code, fault, hint = error.args
            report(code, node.offset, f"{key} {fault}.", hint)


class _WrongValueError(Exception):
    """A code, the fault and a hint."""


def _text(node: Node) -> str:
    if isinstance(node.value, list | dict):
        hint = "Put quotes around text that holds `: ` or starts with a bracket."
        raise _WrongValueError("front-matter-invalid", "must be text", hint)
    return (node.value or "").strip()


def _typed(kind: str, node: Node) -> Any:
    if kind == "list":
        parts = (part.strip() for item in node.items() for part in _text(item).split(","))
        return list(dict.fromkeys(filter(None, parts)))
    if kind == "people":
        return ", ".join(filter(None, map(_text, node.items())))
    text = _text(node)
    if not text or kind == "text":
        return text
    if kind == "date":
        return _date(text)
    if kind == "flag" and node.boolean() is not None:
        return node.boolean()
    if (kind == "name" and is_name(text)) or (
        kind == "url" and re.fullmatch(r"https?://\S+", text)
    ):
        return text
    hint = {
        "flag": "Write true or false.",
        "url": "Write a whole URL that starts with https://.",
        "name": f"Use letters, digits, - and _, and at most {MAX_NAME_BYTES} bytes.",
    }[kind]
    raise _WrongValueError("front-matter-invalid", f"cannot be {text[:80]}", hint)


def _date(text: str) -> str:
    hint = "Write it as YYYY-MM-DD."
    try:
        return parse_date(text).isoformat()
    except AmbiguousDateError as error:
        fault = f"is {text}, which could mean more than one day"
        raise _WrongValueError("date-ambiguous", fault, hint) from error
    except ValueError as error:
        fault = f"is {text[:80]}, which is no day of the calendar"
        raise _WrongValueError("date-invalid", fault, hint) from error

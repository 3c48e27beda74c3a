"""YAML with positions, and with every scalar left as the text that was typed.

The reader of a value decides its type, so `version: 1.10` and `title: No` keep their meaning.
Nothing that a tag names is imported.
"""

import re
from collections.abc import Iterable
from typing import Any

import yaml
from msgspec import Struct

from lessonpress.base.diagnostics import ContentError, Diagnostic
from lessonpress.base.limits import MAX_NESTING, MAX_YAML_VALUES
from lessonpress.base.sources import Source

NOT_A_SPACE = re.compile(r"^ *+(?:\t|(?:-|[\w -]++:)?\xa0)", re.MULTILINE)
NULLS = ("", "~", "null", "Null", "NULL")
BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Node(Struct):
    value: "str | list[Node] | dict[str, Node] | None"
    offset: int
    """Into the source's text."""
    key_offset: int = 0
    """Where its key stands, if it is a value of a mapping."""
    tag: str | None = None
    size: int = 1

    def plain(self) -> Any:
        """The same data as strings, lists, dicts and None."""
        if isinstance(self.value, list):
            return [item.plain() for item in self.value]
        if isinstance(self.value, dict):
            return {key: item.plain() for key, item in self.value.items()}
        return self.value

    def boolean(self) -> bool | None:
        return BOOLEANS.get(self.value.lower()) if isinstance(self.value, str) else None

    def items(self) -> "list[Node]":
        """Its items, where one value may stand for a list of one."""
        if self.value is None:
            return []
        return self.value if isinstance(self.value, list) else [self]


def fold_key(key: str) -> str:
    """What is left of a key without letter case, spaces, `_` and `-`."""
    return key.lower().replace("_", "").replace("-", "").replace(" ", "")


def spellings(keys: Iterable[str]) -> dict[str, str]:
    """Look a key up here by `fold_key` to get its proper spelling."""
    return {fold_key(key): key for key in keys}


def read_yaml(
    source: Source, start: int = 0, end: int | None = None, *, last_key_wins: bool = False
) -> Node:
    """The one YAML document in `source.text[start:end]`."""
    text = source.text[start:end]
    try:
        events = yaml.parse(text, Loader=yaml.CSafeLoader)
        return _Composer(source, start, last_key_wins).compose(events)
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        cause = " ".join(part for part in (error.problem, error.context) if part)
        hint = "Indent with spaces, and quote a value that holds `: ` or starts with a sign."
        if unseen := NOT_A_SPACE.search(text):
            offset, hint = unseen.end() - 1, "Replace it with an ordinary space."
            character = "tab" if text[offset] == "\t" else "no-break space"
            cause = f"a {character} stands for a space here"
        raise _invalid(source, start + offset, cause, hint) from error
    except yaml.reader.ReaderError as error:
        offset = len(text.encode()[: error.position].decode(errors="ignore"))
        raise _invalid(source, start + offset, error.reason, "Delete that character.") from error


def _invalid(source: Source, offset: int, cause: str, hint: str) -> ContentError:
    message = f"The YAML cannot be read: {cause}."
    return ContentError(Diagnostic("yaml-invalid", source.place(offset), message, hint))


class _Composer:
    """Builds nodes without recursion: PyYAML's C composer crashes on deep nesting."""

    def __init__(self, source: Source, start: int, last_key_wins: bool) -> None:
        self.source, self.start, self.last_key_wins = source, start, last_key_wins

    def compose(self, events: Iterable[Any]) -> Node:
        documents: list[Node] = []
        siblings = documents
        parents: list[tuple[Any, list[Node]]] = []
        anchors: dict[str, Node] = {}
        total = 0
        for event in events:
            offset = self.start + event.start_mark.index
            if isinstance(event, yaml.ScalarEvent):
                is_null = not event.style and event.value in NULLS
                node = Node(None if is_null else event.value, offset, tag=event.tag)
            elif isinstance(event, yaml.CollectionStartEvent):
                if len(parents) == MAX_NESTING:
                    cause = f"it nests deeper than {MAX_NESTING} levels"
                    raise _invalid(self.source, offset, cause, "Flatten it.")
                parents.append((event, siblings))
                siblings = []
                continue
            elif isinstance(event, yaml.CollectionEndEvent):
                children = siblings
                event, siblings = parents.pop()
                node = self._collection(event, children)
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    cause = f"no anchor &{event.anchor} comes before this alias"
                    raise _invalid(self.source, offset, cause, "Quote a value that starts with *.")
                named = anchors[event.anchor]
                node = Node(named.value, offset, tag=named.tag, size=named.size)
                total += node.size
            else:
                continue
            total += 1
            if total > MAX_YAML_VALUES:
                cause = f"it holds more than {MAX_YAML_VALUES:,} values"
                raise _invalid(self.source, offset, cause, "Split it, or use fewer aliases.")
            if event.anchor:
                anchors[event.anchor] = node
            siblings.append(node)
        documents = [document for document in documents if document.value is not None]
        if len(documents) > 1:
            cause = "it holds more than one document"
            raise _invalid(self.source, documents[1].offset, cause, "Remove the --- line.")
        return documents[0] if documents else Node(None, self.start)

    def _collection(self, event: Any, children: list[Node]) -> Node:
        offset = self.start + event.start_mark.index
        size = 1 + sum(child.size for child in children)
        if isinstance(event, yaml.SequenceStartEvent):
            return Node(children, offset, tag=event.tag, size=size)
        inherited: dict[str, Node] = {}
        mapping: dict[str, Node] = {}
        for key, value in zip(children[::2], children[1::2], strict=True):
            if isinstance(key.value, list | dict):
                cause = "a key is not plain text"
                raise _invalid(self.source, key.offset, cause, "Put quotes around the value.")
            name = key.value or ""
            if name == "<<":
                for base in reversed(value.items()):
                    inherited.update(base.value if isinstance(base.value, dict) else {})
                continue
            if name in mapping and not self.last_key_wins:
                cause = f"the key {name} appears twice"
                raise _invalid(self.source, key.offset, cause, "Keep one of the two.")
            value.key_offset = key.offset
            mapping[name] = value
        return Node(inherited | mapping, offset, tag=event.tag, size=size)

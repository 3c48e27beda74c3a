"""contentHash and recordHash."""

from typing import Any

import msgspec

from lessonpress.base.encoding import sha256

HASH_SCHEME = "sha256-jcs"
MAX_EXACT_INTEGER = 2**53 - 1

_sorted_json = msgspec.json.Encoder(order="sorted").encode


def canonical_json(value: Any) -> bytes:
    """The RFC 8785 form. Raises ValueError for a number that it cannot hold."""
    if _is_plain(value):
        return _sorted_json(value)
    import rfc8785

    return rfc8785.dumps(value)


def _is_plain(value: Any) -> bool:
    """With no floats and only ASCII keys, sorted compact JSON already is the canonical form."""
    pending = [value]
    for item in pending:
        kind = type(item)
        if kind is str:
            continue
        if kind is dict:
            if not "".join(item).isascii():
                return False
            pending += item.values()
        elif kind is list:
            pending += item
        elif kind is float or (kind is int and abs(item) > MAX_EXACT_INTEGER):
            return False
    return True


def content_hash(content: str) -> str:
    return sha256(content.encode())


def record_hash(record: dict[str, Any]) -> str:
    return sha256(canonical_json({key: record[key] for key in record if key != "recordHash"}))


def plain_record_hash(record: dict[str, Any]) -> str:
    """The same for a record of ours, which has no floats and only ASCII keys."""
    return sha256(_sorted_json({key: record[key] for key in record if key != "recordHash"}))


def record_digest(record: dict[str, Any]) -> str:
    """Pins the whole of another publisher's record, however its file is laid out."""
    return sha256(canonical_json(record))

"""The bytes and digests of what we publish."""

import hashlib

import msgspec


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_of(*values: object) -> str:
    """A cache key for plain data and structs."""
    return sha256(msgspec.msgpack.encode(values, enc_hook=str))


def json_bytes(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n"

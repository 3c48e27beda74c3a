"""Ed25519 keys, in the PEM files that openssl writes."""

from pathlib import Path
from typing import TYPE_CHECKING

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place, UsageError
from lessonpress.base.extras import require_extra
from lessonpress.base.limits import MEBIBYTE
from lessonpress.base.sources import read_bytes
from lessonpress.model.settings import Settings

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric import ed25519

MAKE_PRIVATE = "Make one with `openssl genpkey -algorithm ed25519 -out private.pem`."
MAKE_PUBLIC = "Make one with `openssl pkey -in private.pem -pubout -out public.pem`."


def private_key(file: Path) -> "ed25519.Ed25519PrivateKey":
    require_extra("cryptography", "sign")
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import load_pem_private_key

    unusable = _unusable(file, "private key without a passphrase", MAKE_PRIVATE)
    try:
        key = load_pem_private_key(_read(file), password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm) as error:
        raise unusable from error
    if not isinstance(key, Ed25519PrivateKey):
        raise unusable
    return key


def refuse_exposed_key(file: Path | None, settings: Settings) -> None:
    """A build publishes what is in the first two folders, and replaces the third."""
    for folder in (settings.docs_dir, settings.theme.custom_dir, settings.site_dir):
        if file and folder and file.resolve().is_relative_to(folder.resolve()):
            message = f"The private key is in {folder.name}/, which is served to readers."
            hint = "Move it out of the project. If it was ever deployed, make a new one."
            raise UsageError(Diagnostic("key-invalid", Place(str(file)), message, hint))


def public_key(file: Path) -> "ed25519.Ed25519PublicKey":
    require_extra("cryptography", "sign")
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
    from cryptography.hazmat.primitives.serialization import load_pem_public_key

    unusable = _unusable(file, "public key", MAKE_PUBLIC)
    try:
        key = load_pem_public_key(_read(file))
    except (ValueError, UnsupportedAlgorithm) as error:
        raise unusable from error
    if not isinstance(key, Ed25519PublicKey):
        raise unusable
    return key


def is_signed_by(key: "ed25519.Ed25519PublicKey", data: bytes, signature: bytes) -> bool:
    from cryptography.exceptions import InvalidSignature

    try:
        key.verify(signature, data)
    except InvalidSignature:
        return False
    return True


def _read(file: Path) -> bytes:
    # Someone who passes the key in place of its file must not find it in a CI log.
    if "-----BEGIN" in str(file):
        message, hint = "This is a key, not the name of a file.", "Save the key, and pass its path."
        raise UsageError(Diagnostic("key-invalid", Place("<key>"), message, hint))
    try:
        return read_bytes(file, str(file), MEBIBYTE)
    except ContentError as error:
        raise UsageError(*error.diagnostics) from error


def _unusable(file: Path, wanted: str, hint: str) -> UsageError:
    message = f"This is not a PEM file with an Ed25519 {wanted}."
    return UsageError(Diagnostic("key-invalid", Place(str(file)), message, hint))

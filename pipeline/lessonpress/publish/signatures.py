"""Ed25519 keys, in the PEM files that openssl writes."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place, UsageError
from lessonpress.base.extras import require_extra
from lessonpress.base.limits import MEBIBYTE
from lessonpress.base.sources import read_bytes
from lessonpress.model.settings import Settings

Signer = Callable[[bytes], bytes]


def load_signer(file: Path, settings: Settings) -> Signer:
    pem = _read_key(file)
    # A build publishes what is in the first two folders, and replaces the third.
    for folder in (settings.docs_dir, settings.theme.custom_dir, settings.site_dir):
        if folder and file.resolve().is_relative_to(folder.resolve()):
            message = f"The private key is in {folder.name}/, which is served to readers."
            hint = "Move it out of the project. If it was ever deployed, make a new one."
            raise _invalid(file, message, hint)
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import load_pem_private_key

    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        if isinstance(key := load_pem_private_key(pem, password=None), Ed25519PrivateKey):
            return key.sign
    message = "This is not a PEM file with an Ed25519 private key without a passphrase."
    hint = "Make one with `openssl genpkey -algorithm ed25519 -out private.pem`."
    raise _invalid(file, message, hint)


def load_verifier(file: Path) -> Callable[[bytes, bytes], bool]:
    """Tells whether a signature, given first, is the key's signature of some data."""
    pem = _read_key(file)
    from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
    from cryptography.hazmat.primitives.serialization import load_pem_public_key

    key = None
    with suppress(ValueError, UnsupportedAlgorithm):
        key = load_pem_public_key(pem)
    if not isinstance(key, Ed25519PublicKey):
        hint = "Make one with `openssl pkey -in private.pem -pubout -out public.pem`."
        raise _invalid(file, "This is not a PEM file with an Ed25519 public key.", hint)

    def is_valid(signature: bytes, data: bytes) -> bool:
        try:
            key.verify(signature, data)
        except InvalidSignature:
            return False
        return True

    return is_valid


def _read_key(file: Path) -> bytes:
    require_extra("cryptography", "sign")
    # Someone who passes the key in place of its file must not find it in a CI log.
    if "-----BEGIN" in str(file):
        hint = "Save the key, and pass its path."
        raise _invalid("<key>", "This is a key, not the name of a file.", hint)
    try:
        return read_bytes(file, str(file), MEBIBYTE)
    except ContentError as error:
        raise UsageError(*error.diagnostics) from error


def _invalid(file: Path | str, message: str, hint: str) -> UsageError:
    return UsageError(Diagnostic("key-invalid", Place(str(file)), message, hint))

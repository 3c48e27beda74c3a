"""A published lesson: its record, Markdown and data must agree, and agree with the catalogue."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, to_builtins

from lessonpress.adapters.remote.releases import Catalogue, Damage, Release, read_published
from lessonpress.base.diagnostics import ContentError, Diagnostic, has_errors
from lessonpress.base.encoding import sha256
from lessonpress.base.sources import decode
from lessonpress.model import addresses
from lessonpress.model.document import Document
from lessonpress.model.record import Record
from lessonpress.readers.record import CheckedRecord, check_record
from lessonpress.render.agents.catalogue import Listing

LISTED_FIELDS = ("id", "title", "version", "canonicalUrl", "contentHash", "recordHash")


class Publication(Struct):
    listing: Listing
    record: Record
    record_bytes: bytes
    data: dict[str, Any]
    """Its equations, symbols, quiz and claims."""
    document: Document


def files_of(catalogue: Catalogue, listing: Listing) -> tuple[str, str, str]:
    artifact = catalogue.path_of(listing["artifactUrl"])
    return addresses.record_file(listing["id"]), addresses.markdown_file(listing["id"]), artifact


def read_publications(
    release: Release, catalogue: Catalogue, listings: Sequence[Listing]
) -> Iterator[Publication | list[Diagnostic]]:
    """For each listing, the lesson or all that is wrong with it."""
    remaining = iter(listings)
    for batch in release.batches(files_of(catalogue, listing) for listing in listings):
        found = release.check([path for paths in batch for path in paths], keep=True)
        for paths in batch:
            try:
                yield _publication(release, next(remaining), paths, found)
            except ContentError as error:
                yield error.diagnostics


def _publication(
    release: Release, listing: Listing, paths: Sequence[str], found: dict[str, bytes | Damage]
) -> Publication:
    record_path, markdown_path, data_path = paths
    record_bytes, markdown, data_bytes = (found[path] for path in paths)
    if isinstance(record_bytes, Damage):
        record_bytes = Damage(_damaged_record(release, listing, record_path, record_bytes))
    results = (record_bytes, markdown, data_bytes)
    if damaged := [result.fault for result in results if isinstance(result, Damage)]:
        raise ContentError(*damaged)
    record_bytes, markdown, data_bytes = (r for r in results if isinstance(r, bytes))
    checked = check_record(decode(release.site.shown(record_path), record_bytes))
    record = checked.record
    faults = [fault for fault in checked.diagnostics if fault.severity == "error"]
    faults = faults or _against_catalogue(release, listing, record_path, checked)
    if (digest := sha256(markdown)) != listing["contentHash"]:
        message = "The Markdown does not hash to the lesson's contentHash."
        expected = listing["contentHash"]
        faults.append(release.fault("markdown-mismatch", markdown_path, message, expected, digest))
    try:
        data = read_published("lesson-data", release.site.shown(data_path), data_bytes)
    except ContentError as error:
        raise ContentError(*faults, *error.diagnostics) from error
    if not data_path.endswith(f"-{sha256(data_bytes)[:16]}.json"):
        message = "The lesson data does not hash to the digits in its name."
        faults.append(release.fault("artifact-mismatch", data_path, message))
    elif (data["id"], data["contentHash"]) != (listing["id"], listing["contentHash"]):
        message = "The lesson data was made for another lesson, or for another text."
        faults.append(release.fault("artifact-mismatch", data_path, message))
    if faults:
        raise ContentError(*faults)
    return Publication(listing, record, record_bytes, data, checked.document)


def _against_catalogue(
    release: Release, listing: Listing, path: str, checked: CheckedRecord
) -> list[Diagnostic]:
    record = to_builtins(checked.record)
    pairs = [(field, listing[field], record[field]) for field in LISTED_FIELDS]
    if listing["foreignDigest"]:
        pairs.append(("digest", listing["foreignDigest"], checked.digest))
    else:
        pairs += [(name, listing[name], record.get(name)) for name in ("artifactUrl", "hashScheme")]
    for field, listed, stated in pairs:
        if listed != stated:
            message = f"The record is from another build: its {field} is not the catalogue's."
            return [release.fault("record-from-another-build", path, message, listed, stated)]
    return []


def _damaged_record(release: Release, listing: Listing, path: str, damage: Damage) -> Diagnostic:
    """A record that is sound in itself was not damaged: it was left over or swapped in."""
    try:
        checked = check_record(decode(path, damage.data or b""))
    except ContentError:
        return damage.fault
    if has_errors(checked.diagnostics) or checked.record.record_hash == listing["recordHash"]:
        return damage.fault
    return _against_catalogue(release, listing, path, checked)[0]

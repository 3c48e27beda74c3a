"""Writing one file of a project, whole or not at all."""

import os
from pathlib import Path

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place


def replace_file(file: Path, data: bytes) -> None:
    """Readers see the old bytes or the new ones. Raises ContentError if the disk refuses."""
    partial = file.with_name(f".{os.getpid()}.tmp")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.unlink(missing_ok=True)
            partial.write_bytes(data)
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        message = f"The file cannot be written: {error.strerror}."
        hint = "Check the folder's permissions and free space."
        raise ContentError(
            Diagnostic("output-unwritable", Place(str(file)), message, hint)
        ) from error

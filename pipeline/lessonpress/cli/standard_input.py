"""`check -`."""

import sys
from pathlib import Path

import click
from msgspec.structs import replace

from lessonpress.base.limits import MAX_SOURCE_BYTES
from lessonpress.model.config_file import find_config
from lessonpress.publish.check_paths import settings_for_paths
from lessonpress.publish.check_text import LessonText, check_text, text_of_file
from lessonpress.publish.discovery import LessonFile
from lessonpress.publish.report import Report
from lessonpress.readers.registry import LESSON_SUFFIXES


def check_standard_input(
    paths: tuple[Path, ...],
    file: Path | None,
    config_file: Path | None,
    *,
    strict: bool,
    coverage: bool,
) -> Report:
    """Text that is not said to be one of the project's files is not trusted to run Python."""
    if paths != (Path("-"),):
        raise click.UsageError("To check standard input, give - as the only path.")
    if file and not file.name.lower().endswith(LESSON_SUFFIXES):
        raise click.UsageError(f"--stdin-filename must end in one of {', '.join(LESSON_SUFFIXES)}.")
    settings = settings_for_paths(config_file or find_config(file.parent if file else Path()))
    settings = replace(settings, coverage=coverage, may_run_python=file is not None)
    data = sys.stdin.buffer.read(MAX_SOURCE_BYTES + 1)
    if file:
        text = text_of_file(file, data, settings)
    else:
        text = LessonText(LessonFile("<stdin>", "stdin.md"), data, None, settings)
    report = check_text(text, checks_links=file is not None).report
    report.strict = strict
    return report

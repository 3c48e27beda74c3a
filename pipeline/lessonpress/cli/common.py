"""What the subcommands share: options, progress, and printing a report."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic
from typing import Any, NoReturn

import click

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place, UsageError
from lessonpress.base.encoding import json_bytes
from lessonpress.cli.reports import FORMATS
from lessonpress.cli.reports.text import as_text
from lessonpress.model.config_file import project_settings as project_settings
from lessonpress.publish.report import Report

SECONDS_BEFORE_PROGRESS = 0.4

config_option = click.option(
    "-f",
    "--config-file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The project's mkdocs.yml. By default, the nearest one in or above this folder.",
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(FORMATS),
    default="text",
    show_default=True,
    help="How to print the report.",
)
strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")


def print_text(text: str) -> None:
    """A terminal that cannot show × still gets the text."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))


def print_report(
    report: Report,
    output_format: str = "text",
    *,
    root: Path | None = None,
    more: dict[str, Any] | None = None,
) -> None:
    """`root` is where the report's paths start, if not here. `more` adds keys to the JSON."""
    if output_format == "text":
        print_text(as_text(report, colour=not os.environ.get("NO_COLOR")))
        return
    from lessonpress.cli.reports import structured

    prefix = f"{Path(os.path.relpath(root or '.')).as_posix()}/".removeprefix("./")
    if output_format == "json":
        output = json_bytes(structured.as_data(report) | (more or {}))
    elif output_format == "sarif":
        output = json_bytes(structured.as_sarif(report, prefix))
    elif output_format == "github":
        output = structured.as_github(report, prefix).encode()
    else:
        output = structured.as_junit(report).encode()
    click.echo(output.rstrip())


def finish(
    report: Report,
    output_format: str = "text",
    *,
    root: Path | None = None,
    more: dict[str, Any] | None = None,
    closing: str | None = None,
) -> NoReturn:
    """`closing` ends the text format."""
    print_report(report, output_format, root=root, more=more)
    if closing and output_format == "text":
        print_text(closing)
    sys.exit(0 if report.ok else 1)


@contextmanager
def reporting_faults(output_format: str = "text") -> Iterator[None]:
    """Print a fault that ends the command, and exit with its status."""
    try:
        yield
    except (UsageError, ContentError) as error:
        print_report(Report(error.diagnostics), output_format)
        sys.exit(2 if isinstance(error, UsageError) else 1)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """On a terminal, and only once the work has proved long."""
    if not sys.stderr.isatty():
        yield None
        return
    started = monotonic()
    bars: list[Any] = []
    with ExitStack() as stack:

        def update(done: int, total: int) -> None:
            if not bars and monotonic() - started > SECONDS_BEFORE_PROGRESS and done < total:
                from rich.console import Console
                from rich.progress import Progress

                bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False)
                bars.append((stack.enter_context(bar), bar.add_task(label, total=total)))
            for bar, task in bars:
                bar.update(task, completed=done, refresh=True)

        yield update


def add_to_file(file: Path, text: str) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("a", encoding="utf-8", newline="\n") as stream:
            stream.write(text)
    except OSError as error:
        message, hint = f"The file cannot be written: {error.strerror}.", "Choose another folder."
        fault = Diagnostic("output-unwritable", Place(str(file)), message, hint)
        raise UsageError(fault) from error

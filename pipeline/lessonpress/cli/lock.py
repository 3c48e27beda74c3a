from pathlib import Path

import click

from lessonpress.cli import common
from lessonpress.publish.update_lockfile import lock_project
from lessonpress.publish.workers import collect_garbage_rarely


@click.command("lock")
@common.config_option
@click.option(
    "--accept",
    "--force",
    is_flag=True,
    help="Lock changes that the lock file forbids, such as new text under an old version.",
)
@common.format_option
def command(config_file: Path | None, accept: bool, output_format: str) -> None:
    """Check the project, then write each lesson's version and hashes to lessons.lock.

    \b
    Examples:
      lessonpress lock
      lessonpress lock --accept
    """
    collect_garbage_rarely()
    with common.reporting_faults(output_format), common.progress_bar("Lessons") as progress:
        settings = common.project_settings(config_file)
        report, is_written = lock_project(settings, accept=accept, progress=progress)
    state = "was written" if is_written else "is up to date" if report.ok else "was not changed"
    closing, more = f"{settings.lock_file.name} {state}.", {"written": is_written}
    common.finish(report, output_format, root=settings.root, more=more, closing=closing)

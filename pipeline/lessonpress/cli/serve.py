import signal
from contextlib import suppress
from pathlib import Path

import click

from lessonpress.adapters.preview.session import Session
from lessonpress.cli import common
from lessonpress.publish.report import Report
from lessonpress.publish.workers import collect_garbage_rarely


@click.command("serve")
@common.config_option
@click.option(
    "-p",
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port on 127.0.0.1. 0 takes any free one.",
)
@click.option("--open", "open_browser", is_flag=True, help="Open the preview in a browser.")
def command(config_file: Path | None, port: int, open_browser: bool) -> None:
    """Preview the course, drafts included, and follow every change.

    Faults appear over the page, and the last good page stays. site_dir is not touched.

    \b
    Example:
      lessonpress serve --open
    """

    def on_report(report: Report, seconds: float) -> None:
        common.print_report(report)
        click.echo(f"Built in {seconds:.2f} s." if report.ok else "The last good pages stay.")

    def on_ready() -> None:
        click.echo(f"Serving on {session.url} (Ctrl+C to stop)")
        if open_browser:
            click.launch(session.url)

    collect_garbage_rarely()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with common.reporting_faults(), suppress(KeyboardInterrupt):
        session = Session(common.project_settings(config_file), port, on_report)
        session.run(on_ready)

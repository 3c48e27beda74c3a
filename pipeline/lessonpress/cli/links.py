from pathlib import Path

import click

from lessonpress.cli import common, remote
from lessonpress.cli.reports.text import counted
from lessonpress.publish.report import Report
from lessonpress.publish.workers import collect_garbage_rarely


@click.command("links")
@common.config_option
@click.option(
    "--max-age",
    "days",
    type=click.FloatRange(0),
    default=7,
    show_default=True,
    metavar="DAYS",
    help="Ask again about a link that last worked longer ago than this.",
)
@remote.timeout_option
@common.strict_option
@common.format_option
def command(
    config_file: Path | None, days: float, seconds: float, strict: bool, output_format: str
) -> None:
    """Check the links that lead to other sites.

    A page that is gone is an error. A server that gives no clear answer is a warning.

    \b
    Examples:
      lessonpress links
      lessonpress links --max-age 0 --format github
    """
    from lessonpress.adapters.remote.external_links import check_links

    collect_garbage_rarely()
    with common.reporting_faults(output_format):
        settings = common.project_settings(config_file)
        found = check_links(settings, seconds=seconds, max_age_days=days)
    common.finish(
        Report(found.diagnostics, strict=strict),
        output_format,
        root=settings.root,
        more={"links": found.links, "cached": found.cached},
        closing=f"{counted(found.links, 'outside link')}, {found.cached:,} known from the cache.",
    )

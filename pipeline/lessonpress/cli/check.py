from pathlib import Path

import click
from msgspec.structs import replace

from lessonpress.cli import common
from lessonpress.publish.workers import collect_garbage_rarely


@click.command("check")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@common.config_option
@click.option("--locked", is_flag=True, help="Also fail if lessons.lock is missing or incomplete.")
@click.option("--coverage", is_flag=True, help="List each lesson's numbers, checked or not.")
@click.option(
    "--min-coverage",
    type=click.FloatRange(0, 100),
    metavar="PERCENT",
    help="Fail if less of a lesson's numbers than this are confirmed or inputs.",
)
@common.strict_option
@common.format_option
def command(
    paths: tuple[Path, ...],
    config_file: Path | None,
    locked: bool,
    coverage: bool,
    min_coverage: float | None,
    strict: bool,
    output_format: str,
) -> None:
    """Check the project, or any Markdown files, records and folders.

    \b
    Examples:
      lessonpress check
      lessonpress check --locked --strict
      lessonpress check --coverage --min-coverage 80
      lessonpress check notes.md records/ --format json
    """
    if locked and paths:
        raise click.UsageError("--locked checks the whole project, so it takes no paths.")
    collect_garbage_rarely()
    root, measure = None, coverage or min_coverage is not None
    with common.reporting_faults(output_format), common.progress_bar("Lessons") as progress:
        if paths:
            from lessonpress.publish.check_paths import check_paths

            report = check_paths(
                list(paths),
                config_file=config_file,
                strict=strict,
                coverage=measure,
                progress=progress,
            )
        else:
            from lessonpress.publish.project import check_project

            settings = replace(common.project_settings(config_file), coverage=measure)
            root = settings.root
            report = check_project(settings, strict=strict, locked=locked, progress=progress)
    more = {}
    if measure:
        from lessonpress.cli.reports.coverage import add_coverage, coverage_json, coverage_text

        lessons = add_coverage(report, min_coverage or 0)
        more["coverage"] = coverage_json(lessons)
        if coverage and output_format == "text":
            common.print_text(coverage_text(lessons) + "\n")
    common.finish(report, output_format, root=root, more=more)

from pathlib import Path

import click

from lessonpress.base.diagnostic_text import printable
from lessonpress.cli import common, remote
from lessonpress.cli.reports.text import counted
from lessonpress.publish.report import Report
from lessonpress.publish.workers import collect_garbage_rarely


@click.command("import")
@click.argument("sources", metavar="FILE_OR_URL...", nargs=-1, required=True)
@common.config_option
@click.option("--editable", is_flag=True, help="Write Markdown lessons in place of records.")
@click.option("--slug", help="The lesson's name in this project. By default, its ID.")
@click.option("--overwrite", "--force", is_flag=True, help="Replace lessons that differ.")
@click.option(
    "--allow-faults",
    is_flag=True,
    help="Import despite faults in the text, such as a wrong number. Never despite a wrong hash.",
)
@remote.key_option
@remote.timeout_option
@common.format_option
def command(
    sources: tuple[str, ...],
    config_file: Path | None,
    editable: bool,
    slug: str | None,
    overwrite: bool,
    allow_faults: bool,
    key_file: Path | None,
    seconds: float,
    output_format: str,
) -> None:
    """Bring in records, a whole site, or a plain-text page as a draft.

    All is checked first. What is written is pinned in lessons.lock.

    \b
    Examples:
      lessonpress import attention.json
      lessonpress import https://example.org/course/agents/index.json
      lessonpress import records/ --editable
      lessonpress import notes.txt
    """
    from lessonpress.adapters.remote.import_lessons import ImportOptions, import_lessons
    from lessonpress.adapters.remote.import_sources import find_import_sources
    from lessonpress.model.addresses import is_name

    if slug is not None and not is_name(slug):
        raise click.BadParameter("Use letters, digits, - and _.", param_hint="--slug")
    collect_garbage_rarely()
    with common.reporting_faults(output_format):
        settings = common.project_settings(config_file)
        locations = [remote.existing(source) for source in sources]
        to_import = find_import_sources(locations, key_file=key_file, seconds=seconds)
        if slug and len(to_import.found) > 1:
            raise click.UsageError(
                f"--slug names one lesson, but there are {len(to_import.found)}."
            )
        result = import_lessons(
            settings, to_import, ImportOptions(editable, overwrite, allow_faults, slug)
        )
    lines = [f"Wrote {printable(path)}" for path in result.written] or ["Nothing was written."]
    lines += (f"Removed {printable(path)}" for path in result.removed)
    if result.unchanged:
        lines.append(f"{counted(len(result.unchanged), 'file')} had not changed.")
    common.finish(
        Report(result.diagnostics),
        output_format,
        root=settings.root,
        more={"written": result.written, "unchanged": result.unchanged, "removed": result.removed},
        closing="\n".join(lines),
    )

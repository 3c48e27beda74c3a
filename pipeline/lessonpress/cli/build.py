import os
from pathlib import Path

import click
from msgspec.structs import replace

from lessonpress.adapters.mkdocs import mkdocs_shell
from lessonpress.cli import common
from lessonpress.publish.build import build_site
from lessonpress.publish.workers import collect_garbage_rarely


@click.command("build")
@common.config_option
@click.option(
    "-d", "--site-dir", type=click.Path(path_type=Path), help="Build here, not in site_dir."
)
@click.option(
    "--signing-key",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    envvar="LESSONPRESS_SIGNING_KEY",
    show_envvar=True,
    help="Sign the manifest with this Ed25519 private key (a PEM file).",
)
@common.strict_option
@common.format_option
def command(
    config_file: Path | None,
    site_dir: Path | None,
    signing_key: Path | None,
    strict: bool,
    output_format: str,
) -> None:
    """Check everything, then replace the site as a whole.

    On any error the old site stays.

    \b
    Examples:
      lessonpress build
      lessonpress build --strict --format github
    """
    collect_garbage_rarely()
    with common.reporting_faults(output_format), common.progress_bar("Lessons") as progress:
        settings = common.project_settings(config_file)
        if site_dir:
            settings = replace(settings, site_dir=site_dir.absolute())
        report = build_site(
            settings, mkdocs_shell, strict=strict, signing_key=signing_key, progress=progress
        )
    common.print_report(report, output_format, root=settings.root)
    if output_format == "text":
        site = os.path.relpath(settings.site_dir)
        click.echo(f"The site is in {site}." if report.ok else f"Nothing in {site} was changed.")
    raise SystemExit(0 if report.ok else 1)

from pathlib import Path

import click

from lessonpress.adapters.remote.verify import verify_site
from lessonpress.cli import common, remote
from lessonpress.cli.reports.text import counted
from lessonpress.publish.report import Report
from lessonpress.publish.workers import collect_garbage_rarely


@click.command("verify")
@remote.site_argument
@remote.key_option
@remote.timeout_option
@common.strict_option
@common.format_option
def command(
    site: str | None, key_file: Path | None, seconds: float, strict: bool, output_format: str
) -> None:
    """Check a built or deployed site against its manifest and records.

    With no argument, the project's site_dir.

    \b
    Examples:
      lessonpress verify public
      lessonpress verify https://example.org/course/ --key public.pem
    """
    collect_garbage_rarely()
    with common.reporting_faults(output_format):
        verified = verify_site(remote.site_location(site), key_file=key_file, seconds=seconds)
    report = Report(verified.diagnostics, strict=strict)
    lessons = counted(verified.lessons, "lesson")
    closing = f"{counted(verified.files, 'file')} and {lessons} are as the manifest says."
    if key_file:
        closing += " The signature is good."
    if verified.unverifiable:
        records = counted(verified.unverifiable, "foreign record")
        closing += f" The recordHash of {records} follows no known scheme, and was not checked."
    more = {
        "files": verified.files,
        "lessons": verified.lessons,
        "unverifiableRecordHashes": verified.unverifiable,
    }
    common.finish(report, output_format, more=more, closing=closing if report.ok else None)

import json
import shlex
from pathlib import Path

import click

from lessonpress.base.diagnostics import Diagnostic, Place, UsageError
from lessonpress.base.resources import PACKAGE
from lessonpress.cli import common
from lessonpress.cli.starter import install_requirement

STARTER = PACKAGE / "cli" / "starter" / "project"
ADDED_TO = (".gitignore", "requirements.txt")


@click.command("init")
@click.argument(
    "folder", metavar="DIR", default=".", type=click.Path(file_okay=False, path_type=Path)
)
def command(folder: Path) -> None:
    """Start a project with a sample lesson, ready to build.

    \b
    Example:
      lessonpress init my-course
    """
    name = folder.resolve().name.replace("-", " ").replace("_", " ").strip() or "My course"
    values = {
        "@SITE_NAME@": json.dumps(name[0].upper() + name[1:], ensure_ascii=False),
        "@REQUIREMENT@": install_requirement(),
    }
    # Packaging tools and git treat dotfiles as their own, so the starter spells the dot out.
    files = {
        folder / source.relative_to(STARTER).as_posix().replace("dot-", "."): source
        for source in sorted(STARTER.rglob("*"))
        if source.is_file()
    }
    with common.reporting_faults():
        if taken := [str(file) for file in files if file.exists() and file.name not in ADDED_TO]:
            message = "This file exists, and init overwrites nothing."
            hint = "Choose a new folder. An existing MkDocs site only needs the plugin lessonpress."
            raise UsageError(*(Diagnostic("file-exists", Place(f), message, hint) for f in taken))
        for file, source in files.items():
            text = source.read_text("utf-8")
            for mark, value in values.items():
                text = text.replace(mark, value)
            common.add_to_file(file, f"\n{text}" if file.exists() else text)
    move = "" if folder == Path() else f"  cd {shlex.quote(str(folder))}\n"
    click.echo(f"Started a project. Next:\n\n{move}  lessonpress serve\n")
    click.echo("Set site_url in mkdocs.yml before you publish.")

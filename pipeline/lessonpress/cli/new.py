import os
from pathlib import Path

import click
import yaml

from lessonpress.base.diagnostics import Diagnostic, Place, UsageError
from lessonpress.cli import common
from lessonpress.model import addresses
from lessonpress.model.anchors import slugify
from lessonpress.model.edits import as_markdown
from lessonpress.publish.discovery import find_sources

OUTLINE = """
## How it works

## A worked example

## Sources
"""


@click.command("new")
@click.argument("title", nargs=-1, required=True)
@click.option("--topic", help="The part of the course that it belongs to.")
@click.option("--draft", is_flag=True, help="Preview it, but do not publish it yet.")
@common.config_option
def command(
    title: tuple[str, ...], topic: str | None, draft: bool, config_file: Path | None
) -> None:
    """Start a lesson, and print its file's path.

    \b
    Example:
      lessonpress new "Cache lines" --topic Memory
    """
    heading = " ".join(" ".join(title).split())
    slug = addresses.as_name(" ".join(slugify(heading).replace("-", " ").split())[:48])
    if not slug:
        raise click.BadParameter("it needs a letter or a digit.", param_hint="TITLE")
    front = {"description": "", "topic": topic or "", "version": "1.0.0"}
    keys = yaml.safe_dump(front, sort_keys=False, allow_unicode=True) + "draft: true\n" * draft
    with common.reporting_faults():
        settings = common.project_settings(config_file)
        for other in find_sources(settings).lessons:
            if addresses.slug_of_file(other.docs_path).casefold() == slug.casefold():
                message, hint = f"A lesson already has the slug {slug}.", "Choose another title."
                raise UsageError(Diagnostic("file-exists", Place(other.path), message, hint))
        file = settings.lessons_dir / f"{slug}.md"
        common.add_to_file(file, f"---\n{keys}---\n\n# {as_markdown(heading)}\n{OUTLINE}")
    click.echo(os.path.relpath(file))

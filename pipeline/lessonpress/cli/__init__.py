"""The `lessonpress` command. Each subcommand is a module, loaded only when it is called."""

from importlib import import_module

import click

from lessonpress import __version__

MODULES = {
    "init": "init",
    "new": "new",
    "serve": "serve",
    "build": "build",
    "check": "check",
    "lock": "lock",
    "verify": "verify",
    "import": "import_",
    "links": "links",
    "mcp": "mcp",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            from lessonpress.base.diagnostics import suggest

            ctx.fail(f"There is no command {cmd_name}. {suggest(cmd_name, MODULES, '')}")
        command: click.Command = import_module(f"{__name__}.{MODULES[cmd_name]}").command
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, "-V", "--version", message="lessonpress %(version)s")
def main() -> None:
    """Publish technical lessons whose numbers are recomputed and whose bytes can be verified.

    \b
    Examples:
      lessonpress init my-course     start a project
      lessonpress serve              preview it as you write
      lessonpress check notes.md     check the numbers in any Markdown file
      lessonpress build --strict     check everything, then publish

    Exit status: 0 for no errors, 1 for faults in the content, 2 for a wrong call or configuration.
    """

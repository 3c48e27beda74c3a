"""What the commands that read a site, or use the network, share."""

import os
from pathlib import Path

import click

from lessonpress.adapters.remote.sites import DEFAULT_SECONDS, is_url, without_password
from lessonpress.base.diagnostics import Diagnostic, Place, UsageError
from lessonpress.cli import common

site_argument = click.argument("site", metavar="[DIR_OR_URL]", required=False)
key_option = click.option(
    "--key",
    "key_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Require the manifest to be signed for this Ed25519 public key (a PEM file).",
)
timeout_option = click.option(
    "--timeout",
    "seconds",
    type=click.FloatRange(0, 3600, min_open=True),
    default=DEFAULT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for a server.",
)


def existing(location: str) -> str:
    if is_url(location) or os.path.exists(location):
        return location
    shown = without_password(location)
    hint = "Name a path, or a whole URL that starts with https://."
    raise UsageError(Diagnostic("usage", Place(shown), f"{shown} does not exist.", hint))


def site_location(given: str | None) -> str:
    return existing(given or os.path.relpath(common.project_settings(None).site_dir))

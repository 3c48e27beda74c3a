import sys
from pathlib import Path

import click

from lessonpress.adapters.remote.sites import open_site
from lessonpress.base.diagnostic_text import describe
from lessonpress.base.diagnostics import ContentError, UsageError
from lessonpress.base.extras import require_extra
from lessonpress.cli import remote


@click.command("mcp")
@remote.site_argument
@remote.key_option
@remote.timeout_option
def command(site: str | None, key_file: Path | None, seconds: float) -> None:
    """Serve a built or deployed site to an agent, by MCP over stdio.

    With no argument, the project's site_dir.

    \b
    Examples:
      lessonpress mcp public
      lessonpress mcp https://example.org/course/ --key public.pem
    """
    try:
        require_extra("mcp", "mcp")
        from lessonpress.adapters.mcp.server import make_server
        from lessonpress.adapters.mcp.site_cache import SiteCache

        with open_site(remote.site_location(site), seconds) as opened:
            make_server(SiteCache(opened, key_file)).run("stdio")
    except (UsageError, ContentError) as error:
        # Standard output belongs to the protocol.
        click.echo("\n\n".join(map(describe, error.diagnostics)), err=True)
        sys.exit(2 if isinstance(error, UsageError) else 1)

"""The files that a published file loads in turn, such as a demo's script or a style's image."""

import posixpath
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import unquote

from lessonpress.base.diagnostics import ContentError
from lessonpress.base.sources import read_bytes
from lessonpress.model.addresses import is_page_file
from lessonpress.model.settings import Settings

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

LOADERS = (".html", ".htm", ".css", ".js", ".mjs")
VALUE = re.compile(r"""["'`(]([^"'`()<>\n]{1,1000})(?=["'`)])|=([^\s"'`<>=]{1,1000})""")
"""Where CSS and JavaScript write a path."""
DESCRIPTOR = re.compile(r"\s[\d.]+[wx]\s*(?:,|$)|,\s")


def parse_html(html: str) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser

    # Selectors do not look inside a <template>, though what it names is loaded once it is used.
    return LexborHTMLParser(
        html.replace("<template", "<x-template").replace("</template", "</x-template")
    )


def in_srcset(value: str) -> list[str]:
    return [url for part in DESCRIPTOR.split(value) if (url := part.strip())]


def paths_to_loaders(files: Iterable[str]) -> set[str]:
    """Only a link to one of these can load anything, so most lessons need no closer look."""
    loaders = {path for path in files if path.lower().endswith(LOADERS)}
    return loaders | {posixpath.dirname(path) + end for path in loaders for end in ("", "/")}


def loaded_by(settings: Settings, paths: Iterable[str], files: Collection[str]) -> list[str]:
    """Those of `files` that `paths` load, at any remove. All are paths in docs_dir."""
    found: set[str] = set()
    pending = list(paths)
    for path in pending:
        # A link to a folder loads its index.
        named = {posixpath.join(path, "index.html")}
        if path in files and path.lower().endswith(LOADERS):
            named = _named_in(settings, path)
        new = {name for name in named if name in files} - found
        found |= new
        pending += new
    return sorted(path for path in found if not is_page_file(path))


def _named_in(settings: Settings, path: str) -> set[str]:
    text, folder = "", posixpath.dirname(path)
    with suppress(ContentError):
        text = read_bytes(settings.docs_dir / path, path).decode(errors="replace")
    values = set()
    if path.lower().endswith((".html", ".htm")):
        page = parse_html(text)
        values = {value for node in page.css("*") for value in node.attributes.values() if value}
        text = "\n".join([*values, *(node.text() for node in page.css("script, style"))])
    values |= {value for match in VALUE.findall(text) if "." in (value := "".join(match))}
    urls = (re.split("[?#]", url)[0] for value in values for url in in_srcset(value))
    return {posixpath.normpath(posixpath.join(folder, unquote(url))) for url in urls}

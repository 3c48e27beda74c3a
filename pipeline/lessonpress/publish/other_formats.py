"""The files in lessons_dir that look like lessons, but are parts, downloads or unread formats."""

import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from urllib.parse import unquote

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place
from lessonpress.base.sources import read_source
from lessonpress.model import addresses
from lessonpress.model.course import outline_items
from lessonpress.model.settings import Settings
from lessonpress.readers.registry import SOURCE_FORMATS, is_translated

UNREAD = (
    ".rst",
    ".rmd",
    ".rmarkdown",
    ".rnw",
    ".mdx",
    ".tex",
    ".ltx",
    ".adoc",
    ".asciidoc",
    ".org",
)
UNREAD_FORMATS = (*UNREAD, ".typ", ".jmd", ".myst", ".mdown", ".mkdn", ".mkd", ".textile", ".ptx")
LINK = r"""(?i)(?:\]\(\s*<?|\]:\s*<?|href\s*=\s*["']?)([^\n"'<>:?#\[\]]{1,500}?\.(?:ipynb|qmd))\b"""


def not_lessons(
    settings: Settings, lessons: list[str], prefix: str
) -> dict[str, Diagnostic | None]:
    """The notebooks and Quarto files among these that stay files, each with a note if it needs one.

    A name that starts with `_` marks a part for others to include. A notebook that is paired with
    a Markdown lesson, or that a plain Markdown lesson links to, is a download.
    """
    if not (sources := {path for path in lessons if path.lower().endswith(SOURCE_FORMATS)}):
        return {}
    texts = {path for path in lessons if not path.lower().endswith(".ipynb")}
    stems = {path.rpartition(".")[0]: path for path in sorted(texts, reverse=True)}
    found: dict[str, Diagnostic | None] = {
        path: None
        for path in sources
        if re.search("/_", "/" + path.removeprefix(settings.options.lessons_dir))
        or stems.get(path.rpartition(".")[0], path) != path
    }
    outlined = {name for _, name in outline_items(settings)}
    for lesson in sorted(texts - sources):
        for path in _downloads(settings, lesson, sources) - found.keys():
            if (slug := addresses.slug_of_file(path)) not in outlined:
                message = (
                    f"This file is a download and no lesson, since {prefix}{lesson} links to it."
                )
                hint = f"To make it a lesson, list {slug} in the plugin's `outline`."
                found[path] = Diagnostic(
                    "file-download", Place(prefix + path), message, hint, "note"
                )
    return found


def _downloads(settings: Settings, lesson: str, sources: set[str]) -> set[str]:
    text, folder = "", posixpath.dirname(lesson)
    with suppress(ContentError):
        text = read_source(settings.docs_dir / lesson, lesson).text
    if ".ipynb" not in text.lower() and ".qmd" not in text.lower():
        return set()
    urls = (posixpath.join(folder, unquote(url)) for url in re.findall(LINK, text))
    linked = sources & {posixpath.normpath(url).lstrip("/") for url in urls}
    is_contents = len(linked) > 1 and addresses.slug_of_file(lesson).lower() in ("readme", "index")
    is_myst = is_translated(lesson, text) and re.search(r"\{(?:code-cell|toctree|doc|ref)\}", text)
    return set() if is_contents or is_myst else linked


def unread_files(
    settings: Settings, others: list[str], find_used: Callable[[], set[str]], prefix: str
) -> Iterator[Diagnostic]:
    """A file that a lesson links to or includes is in use, and gets no warning."""
    folder = "" if settings.options.lessons_dir == "." else settings.options.lessons_dir + "/"
    paths = [p for p in others if p.startswith(folder) and p.lower().endswith(UNREAD_FORMATS)]
    used = find_used() if paths else set()
    for path in paths:
        if path not in used:
            message = (
                f"This looks like a lesson, but .{path.rpartition('.')[2]} files are not read."
            )
            hint = "Convert it to Markdown, link to it as a download, or name it in `exclude_docs`."
            yield Diagnostic("file-not-read", Place(prefix + path), message, hint, "warning")

"""Pagefind indexes. A large course gets several, so that an edit rebuilds only one of them.

Lessons are assigned by a hash of their slug, which gives each index about the same word
frequencies. Scores from different indexes can then be compared when the browser merges them.
"""

import errno
import json
import os
import shutil
import subprocess
import zlib
from collections.abc import Iterable
from html import escape
from pathlib import Path

from msgspec import Struct

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place
from lessonpress.model import addresses
from lessonpress.publish.staging import Staging, write_files

FOLDER = "pagefind/"
INDEX_LIST = f"{FOLDER}indexes.json"
LESSONS_PER_INDEX = 150
MAX_INDEXES = 32
OPTIONS = ("--exclude-selectors", "[data-search-exclude]")
CHUNK_SETTING = "PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE"
"""A Pagefind that drops it only makes larger chunks."""
USUAL_CHUNK, SMALLEST_CHUNK = 20_000, 2_500
INDEX_FILES = (".pf_fragment", ".pf_index", ".pf_meta", "pagefind-entry.json")
NO_WORDS = b"not able to build an index"
ENGINE_FILES = ("pagefind.js", "pagefind-worker.js")


class SearchDocument(Struct, array_like=True):
    page: str
    title: str
    html: str


def index_count(lessons: int) -> int:
    """A power of two, so that a growing course is seldom reassigned."""
    count = 1
    while count < MAX_INDEXES and count * LESSONS_PER_INDEX < lessons:
        count *= 2
    return count


def index_of(slug: str, count: int) -> int:
    return zlib.crc32(slug.encode()) % count


def chunk_size(count: int) -> int:
    """A query loads a chunk of each index: in all, as much as of one index of the whole course.

    Small chunks also compress faster. Smaller still, they would miss words that a prefix starts.
    """
    return max(USUAL_CHUNK // count, SMALLEST_CHUNK)


def _page(document: SearchDocument, language: str) -> tuple[str, bytes]:
    html = (
        f'<html lang="{escape(language)}"><head><meta data-pagefind-meta="title[content]" '
        f'content="{escape(document.title)}"></head><body>{document.html}</body></html>'
    )
    # A folder for each page would double the work on files. search.js reads this ending as "/".
    page = document.page
    return f"{page[:-1]}.dir.html" if page.endswith("/") else addresses.file_of(page), html.encode()


def _engine(output: Path) -> list[str]:
    """The browser loads Pagefind's code from the first index alone."""
    entry = json.loads((output / "pagefind-entry.json").read_bytes())
    stemmers = {index["wasm"] or "unknown" for index in entry["languages"].values()}
    return [*ENGINE_FILES, *(f"wasm.{name}.pagefind" for name in sorted(stemmers))]


def build_index(
    staging: Staging,
    number: int,
    key: str,
    documents: Iterable[SearchDocument],
    language: str,
    chunk: int,
) -> None:
    import pagefind_bin

    pages, output = staging.work / f"search-{number}", staging.work / f"index-{number}"
    write_files(pages, (_page(document, language) for document in documents))
    command: list[str | Path] = [pagefind_bin.get_executable(), "--silent", "--site", pages]
    # Settings in the environment or the working folder would make builds differ.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PAGEFIND_")}
    done = subprocess.run(
        [*command, *OPTIONS, "--output-path", output],
        cwd=pages,
        env=environment | {CHUNK_SETTING: str(chunk)},
        capture_output=True,
    )
    shutil.rmtree(pages)
    if NO_WORDS in done.stderr:
        staging.write(f"search index {number}", key, [])
        return
    if b"StorageFull" in done.stderr:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if done.returncode:
        message = f"Pagefind failed: {done.stderr.decode(errors='replace').strip()[-300:]}"
        hint = "Set `search: false` to publish without search."
        raise ContentError(Diagnostic("search-failed", Place(FOLDER), message, hint))
    paths = [
        f"{folder}{name}"
        for folder in ("", "fragment/", "index/")
        for name in os.listdir(output / folder)
        if name.endswith(INDEX_FILES)
    ]
    if number == 0:
        paths += _engine(output)
    staging.move_in(f"search index {number}", key, output, paths, f"{FOLDER}{number}/")

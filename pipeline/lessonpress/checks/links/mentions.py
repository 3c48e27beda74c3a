"""The files that a text refers to in any way: a link, raw HTML, a fence's option, a comment."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import filter as matching
from html import unescape
from unicodedata import normalize
from urllib.parse import unquote

WORD = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9_.-]*[A-Za-z0-9])?")
PATTERN = re.compile(r"(?<![\w./*?-])(?=[\w./?-]*+\*[\w./*?-]*\.\w)[\w./*?-]++")
FOLDER = re.compile(r"""[("'=]([\w./-]++)(?=[)"'#?>\s])""")
BACKSLASH_ESCAPE = re.compile(r"\\(?=[\W_])")


class FileNames:
    """Paths in docs_dir, by the last word of their names, which may hold spaces."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = set(paths)
        self._by_last_word: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for path in self._paths:
            if words := list(WORD.finditer(name := normalize("NFC", path))):
                self._by_last_word[words[-1][0]].append((path, name[: words[-1].end()]))

    def mentioned(self, text: str, folder: str) -> Iterator[str]:
        """By their path, by their name alone, by a pattern, or as the index of a folder."""
        text = _decoded(text)
        for lengths in self._candidates(text, folder):
            longest = max(lengths.values())
            yield from (path for path, length in lengths.items() if length == longest)
        for pattern in set(PATTERN.findall(text)):
            yield from matching(self._paths, _joined(folder, pattern))
        yield from self._paths & {_joined(folder, f"{f}/index.html") for f in FOLDER.findall(text)}

    def named_by_path(self, text: str, folder: str, among: set[str]) -> Iterator[str]:
        """Those `among` whose path from `folder`, or from the root, is in the text."""
        text = _decoded(text)
        # Most texts hold none of the names, and reading word by word is slow.
        if any(normalize("NFC", posixpath.basename(path)) in text for path in among):
            for lengths in self._candidates(text, folder):
                longest = max(1, *lengths.values())
                yield from (path for path in among & lengths.keys() if lengths[path] == longest)

    def _candidates(self, text: str, folder: str) -> Iterator[dict[str, int]]:
        """For each name in the text: the files of that name, and how much of each path is spelt."""
        for word in WORD.finditer(text):
            if lengths := {
                path: _spelt_length(name, folder, text, word.end())
                for path, name in self._by_last_word.get(word[0], ())
                if text.endswith(posixpath.basename(name), 0, word.end())
                # A name with no dot, such as `data`, could be a mere word.
                and ("." in posixpath.basename(name) or text[word.start() - 1] in "/\"'(=")
            }:
                yield lengths


def _decoded(text: str) -> str:
    return normalize("NFC", unquote(unescape(BACKSLASH_ESCAPE.sub("", text))))


def _joined(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path)).lstrip("/")


def _spelt_length(path: str, folder: str, text: str, end: int) -> int:
    spellings = path, posixpath.relpath(f"/{path}", f"/{folder}")
    return max(
        (len(spelling) for spelling in spellings if text.endswith(spelling, 0, end)), default=0
    )

"""The folder that a build replaces: what is in it, and whether it is ours to replace."""

import os
from pathlib import Path

from lessonpress.base.diagnostics import Diagnostic, Place, UsageError
from lessonpress.model import addresses
from lessonpress.model.manifest import listed_files
from lessonpress.model.settings import Settings

SOURCE_SUFFIXES = (
    *addresses.MARKDOWN_SUFFIXES,
    *(".py", ".yml", ".yaml", ".toml", ".ipynb", ".bib", ".tex", ".rst", ".docx", ".lock"),
)
MKDOCS_MARK = b'<meta name="generator" content="mkdocs-'


class Destination:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.folder = Path(os.path.realpath(settings.site_dir))
        self.files: dict[str, tuple[int, int]] = {}
        """The size and time of change of each file that is there now."""
        self.foreign_dotfiles: list[str] = []
        """Top-level entries, such as .git, that no build made. They outlive the swap."""

    def refuse_overlap(self) -> None:
        settings = self.settings
        for name, source in (
            ("the project", settings.root),
            ("docs_dir", settings.docs_dir),
            ("the theme's custom_dir", settings.theme.custom_dir),
        ):
            if source and source.resolve().is_relative_to(self.folder):
                raise self._refusal(f"it holds {name}")
        if self.folder.is_relative_to(settings.docs_dir.resolve()):
            raise self._refusal("it is inside docs_dir")
        if self.folder.exists() and not self.folder.is_dir():
            raise self._refusal("it is a file")

    def scan(self) -> None:
        """Raises UsageError unless the folder is absent, empty or an earlier site."""
        if not self.folder.exists():
            return
        listed = listed_files(self._read(addresses.MANIFEST))
        ours = {path.partition("/")[0] for path in listed or () if path[0] == "."}
        names = os.listdir(self.folder)
        self.foreign_dotfiles = [name for name in names if name[0] == "." and name not in ours]
        if listed is None and len(names) > len(self.foreign_dotfiles) and not self._is_by_mkdocs():
            raise self._refusal("it holds files that no site build made")
        self._list()
        for path in sorted(self.files.keys() - (listed or set())):
            if self._is_source(path):
                raise self._refusal(f"it holds {path}, which looks like a source file")

    def _read(self, name: str) -> bytes:
        file = self.folder / name
        return file.read_bytes() if file.is_file() else b""

    def _is_by_mkdocs(self) -> bool:
        pages = (self._read("404.html"), self._read("index.html"))
        has_sitemap = (self.folder / "sitemap.xml").is_file()
        has_gzip = (self.folder / "sitemap.xml.gz").is_file()
        return has_sitemap and (has_gzip or any(MKDOCS_MARK in page for page in pages))

    def _is_source(self, path: str) -> bool:
        if not path.lower().endswith(SOURCE_SUFFIXES) or path.startswith(addresses.PUBLICATIONS):
            return False
        is_copy = (self.settings.docs_dir / path).is_file()
        return not is_copy or path.lower().endswith(addresses.MARKDOWN_SUFFIXES)

    def _list(self) -> None:
        pending = [""]
        for prefix in pending:
            with os.scandir(f"{self.folder}/{prefix}") as entries:
                for entry in entries:
                    if not prefix and entry.name in self.foreign_dotfiles:
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(f"{prefix}{entry.name}/")
                    else:
                        status = entry.stat(follow_symlinks=False)
                        self.files[prefix + entry.name] = status.st_size, status.st_mtime_ns

    def _refusal(self, cause: str) -> UsageError:
        assert self.settings.config_file
        shown = os.path.relpath(self.settings.site_dir, self.settings.root)
        return UsageError(
            Diagnostic(
                "site-dir-unsafe",
                Place(self.settings.config_file.name),
                f"A build replaces all of site_dir ({shown}), but {cause}.",
                "Set site_dir to a new or empty folder, such as `site_dir: public`.",
            )
        )

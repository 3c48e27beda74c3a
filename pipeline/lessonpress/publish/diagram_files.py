"""Mermaid and its licence, published only in a site that has a diagram.

site/diagrams/mermaid.min.js.gz is dist/mermaid.min.js of the npm package mermaid 11.17.2.
"""

from collections.abc import Iterator

from lessonpress.base import cache
from lessonpress.base.resources import SITE
from lessonpress.model.diagrams import ANCHOR, FOLDER
from lessonpress.publish.project import Project
from lessonpress.publish.staging import Staging


def write_diagram_files(staging: Staging, project: Project) -> None:
    if any(ANCHOR in summary.anchors for _, summary in project.published):
        name, key = "the files for diagrams", cache.software_digest()
        if not staging.keep(name, key):
            staging.write(name, key, _files())


def _files() -> Iterator[tuple[str, bytes]]:
    import gzip

    for file in sorted((SITE / "diagrams").iterdir()):
        data = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        yield FOLDER + file.name.removesuffix(".gz"), data

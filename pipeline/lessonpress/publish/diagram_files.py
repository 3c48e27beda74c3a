"""Mermaid and its licence, published only in a site that has a diagram.

site/diagrams/mermaid.min.js.gz is dist/mermaid.min.js of the npm package mermaid, compressed.
"""

from collections.abc import Iterator

from lessonpress.base.resources import SITE
from lessonpress.model.diagrams import FOLDER


def diagram_files() -> Iterator[tuple[str, bytes]]:
    import gzip

    for file in sorted((SITE / "diagrams").iterdir()):
        data = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        yield FOLDER + file.name.removesuffix(".gz"), data

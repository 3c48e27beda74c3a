"""The publication record. schemas/record.schema.json describes each field."""

import re
from bisect import bisect_left
from collections.abc import Callable

from msgspec import Struct

from lessonpress.model.document import Document
from lessonpress.model.hashes import HASH_SCHEME

BEYOND_BMP = re.compile("[\U00010000-\U0010ffff]")


class Section(Struct, frozen=True):
    id: str
    title: str
    start: int
    end: int


class Citation(Struct, frozen=True):
    title: str
    url: str


class Record(Struct, frozen=True, kw_only=True, rename="camel"):
    """Another publisher's record may have more fields, so it is hashed and served as it came."""

    schema_version: int = 1
    id: str
    title: str
    category: str
    format: str
    description: str
    canonical_url: str
    published_date: str | None
    revision_date: str | None
    author: str | None
    topic: str | None
    series: str | None
    license: str | None
    rights_url: str | None
    version: str
    status: str
    evidence_scope: str | None
    content_coverage: str
    artifact_url: str | None = None
    interactive_url: str | None
    related: list[str]
    supersedes: list[str]
    superseded_by: list[str]
    content_hash: str
    content_length: int
    json_url: str
    markdown_url: str
    sections: list[Section]
    citations: list[Citation]
    hash_scheme: str | None = None
    record_hash: str = ""
    content_format: str = "text/markdown"
    content: str

    @property
    def is_hash_verifiable(self) -> bool:
        return self.hash_scheme == HASH_SCHEME

    def offset_converter(self) -> Callable[[int], int]:
        """From code points to the record's own unit, which its length gives away."""
        if self.content_length == len(self.content):
            return int
        wide = [match.start() for match in BEYOND_BMP.finditer(self.content)]
        if self.content_length != len(self.content) + len(wide):
            return int
        return lambda offset: offset + bisect_left(wide, offset)

    def text_of(self, section: Section) -> str:
        if self.content_length == len(self.content):
            return self.content[section.start : section.end]
        units = self.content.encode("utf-16-le")
        return units[2 * section.start : 2 * section.end].decode("utf-16-le")


def sections_of(document: Document, offset_in_content: Callable[[int], int]) -> list[Section]:
    starts = [offset_in_content(heading.offset) for heading in document.headings]
    ends = [*starts[1:], offset_in_content(len(document.text))]
    return [
        Section(f"section-{index + 1}", heading.title, starts[index], ends[index])
        for index, heading in enumerate(document.headings)
    ]


def citations_of(document: Document, url_in_content: Callable[[str], str]) -> list[Citation]:
    titles: dict[str, str] = {}
    for link in document.links:
        if link.token.type == "link_open":
            titles.setdefault(url_in_content(link.url), link.title)
    return [Citation(title, url) for url, title in titles.items()]

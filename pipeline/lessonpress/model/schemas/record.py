"""The publication record and an authored lesson's front matter. schemas/ is made from these."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from lessonpress.model.addresses import MAX_NAME_BYTES, NAME_PATTERN

Name = Annotated[str, Field(pattern=NAME_PATTERN, max_length=MAX_NAME_BYTES)]
Sha256 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
WebUrl = Annotated[str, Field(pattern=r"^https?://[^\s/]", json_schema_extra={"format": "iri"})]
Count = Annotated[int, Field(ge=0)]


class PublishedModel(BaseModel):
    """JSON that we publish: camel-case keys, and fields that we do not know survive."""

    model_config = ConfigDict(
        alias_generator=to_camel, extra="allow", use_attribute_docstrings=True, frozen=True
    )


class Section(PublishedModel):
    """The text from the start of one heading's line to the next heading, or to the end."""

    id: Annotated[str, Field(pattern="^section-[1-9][0-9]*$")]
    """section-1 onward, in order. The page answers to it as an anchor."""
    title: str
    """The heading as plain text."""
    start: Count
    """The offset in content at which the heading's line starts."""
    end: Count
    """The offset just past the section."""


class Citation(PublishedModel):
    """A link in content."""

    title: str
    """The text of the first link to this URL."""
    url: str
    """Where it leads."""


class Record(PublishedModel):
    """A published lesson: its description, its text and the hashes that vouch for both."""

    schema_version: Literal[1]
    """The version of this format."""
    id: Name
    """Unique in its site. It names the JSON and Markdown files."""
    title: Annotated[str, Field(min_length=1)]
    """The lesson's title, as plain text."""
    category: str
    """The publisher's broad class of publication."""
    format: str
    """The publisher's name for this kind of document."""
    description: str
    """A sentence or two on what the lesson teaches."""
    canonical_url: WebUrl
    """The lesson's page at its publisher."""
    published_date: date | None
    """The day of first publication."""
    revision_date: date | None
    """The day of this version."""
    author: str | None
    """Who wrote it."""
    topic: str | None
    """The part of the course that it belongs to."""
    series: str | None
    """The series that it belongs to."""
    license: str | None
    """The licence, best as an SPDX identifier."""
    rights_url: WebUrl | None
    """The page that states the terms of use."""
    version: Annotated[str, Field(min_length=1)]
    """Rises whenever content changes."""
    status: str
    """The publisher's words for the lesson's standing."""
    evidence_scope: str | None
    """What supports the lesson, and what it does not claim."""
    content_coverage: str
    """How much of the lesson content holds."""
    artifact_url: WebUrl | None
    """The lesson's data: equations, symbols, quiz and claims."""
    interactive_url: WebUrl | None
    """Where readers can explore the lesson's computation."""
    related: list[str]
    """IDs of related lessons."""
    supersedes: list[str]
    """IDs of the lessons that this one replaces."""
    superseded_by: list[str]
    """IDs of the lessons that replace this one."""
    content_hash: Sha256
    """The SHA-256 of content in UTF-8."""
    content_length: Count
    """The length of content in code points. Other publishers may count UTF-16 units."""
    json_url: WebUrl
    """This record at its publisher."""
    markdown_url: WebUrl
    """Exactly content, at its publisher."""
    sections: list[Section]
    """One for each heading of any level. Offsets count in the unit of contentLength."""
    citations: list[Citation]
    """The links of content in order of first appearance, one for each URL."""
    hash_scheme: str | None = None
    """How recordHash is made. Only sha256-jcs can be verified."""
    record_hash: Sha256
    """Under sha256-jcs, the SHA-256 of the record's RFC 8785 form without this field."""
    content_format: Literal["text/markdown"]
    """The media type of content."""
    content: str
    """The lesson's text."""


def _described_as_in_record(name: str) -> Any:
    return Field(None, description=Record.model_fields[name].description)


class FrontMatter(PublishedModel):
    """The YAML at the top of an authored lesson. Every key is optional."""

    model_config = ConfigDict(extra="forbid")

    id: Name | None = _described_as_in_record("id")
    title: str | None = _described_as_in_record("title")
    category: str | None = _described_as_in_record("category")
    format: str | None = _described_as_in_record("format")
    description: str | None = _described_as_in_record("description")
    published_date: date | str | None = _described_as_in_record("published_date")
    revision_date: date | str | None = _described_as_in_record("revision_date")
    author: str | list[str] | None = _described_as_in_record("author")
    topic: str | None = _described_as_in_record("topic")
    series: str | None = _described_as_in_record("series")
    license: str | None = _described_as_in_record("license")
    rights_url: WebUrl | None = _described_as_in_record("rights_url")
    version: str | float | None = _described_as_in_record("version")
    status: str | None = _described_as_in_record("status")
    evidence_scope: str | None = _described_as_in_record("evidence_scope")
    content_coverage: str | None = _described_as_in_record("content_coverage")
    interactive_url: WebUrl | None = _described_as_in_record("interactive_url")
    related: str | list[str] | None = _described_as_in_record("related")
    supersedes: str | list[str] | None = _described_as_in_record("supersedes")
    superseded_by: str | list[str] | None = _described_as_in_record("superseded_by")
    slug: Name | None = None
    """The page's address. It defaults to the file's name."""
    objective: str | None = None
    """What a reader can do after the lesson."""
    prerequisites: str | list[str] | None = None
    """Slugs or IDs of the lessons to read first."""
    aliases: str | list[str] | None = None
    """Earlier slugs and IDs, whose addresses keep working."""
    silence: str | list[str] | None = None
    """Diagnostic codes not to report for this lesson."""
    draft: bool = False
    """A draft is checked and previewed, but not published."""

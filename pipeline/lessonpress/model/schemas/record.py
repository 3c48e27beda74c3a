"""`lessonpress.Record`. schemas/record.schema.json describes each field; a test ties the two."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from lessonpress.model.addresses import MAX_NAME_BYTES, NAME_PATTERN

Name = Annotated[str, Field(pattern=NAME_PATTERN, max_length=MAX_NAME_BYTES)]
Sha256 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
WebUrl = Annotated[str, Field(pattern=r"^https?://[^\s/]", json_schema_extra={"format": "iri"})]
Count = Annotated[int, Field(ge=0)]


class PublishedModel(BaseModel):
    """JSON that we publish: camel-case keys, and fields that we do not know survive."""

    model_config = ConfigDict(alias_generator=to_camel, extra="allow", frozen=True)


class Section(PublishedModel):
    """The text from the start of one heading's line to the next heading, or to the end."""

    id: Annotated[str, Field(pattern="^section-[1-9][0-9]*$")]
    title: str
    start: Count
    end: Count


class Citation(PublishedModel):
    """A link in content."""

    title: str
    url: str


class Record(PublishedModel):
    """A published lesson: its description, its text and the hashes that vouch for both."""

    schema_version: Literal[1]
    id: Name
    title: Annotated[str, Field(min_length=1)]
    category: str
    format: str
    description: str
    canonical_url: WebUrl
    published_date: date | None
    revision_date: date | None
    author: str | None
    topic: str | None
    series: str | None
    license: str | None
    rights_url: WebUrl | None
    version: Annotated[str, Field(min_length=1)]
    status: str
    evidence_scope: str | None
    content_coverage: str
    artifact_url: WebUrl | None
    interactive_url: WebUrl | None
    related: list[str]
    supersedes: list[str]
    superseded_by: list[str]
    content_hash: Sha256
    content_length: Count
    json_url: WebUrl
    markdown_url: WebUrl
    sections: list[Section]
    citations: list[Citation]
    hash_scheme: str | None = None
    record_hash: Sha256
    content_format: Literal["text/markdown"]
    content: str

"""The JSON that we publish beside records. schemas/ is made from these models."""

from datetime import date
from typing import Literal

from lessonpress.model.schemas.record import Count, Name, PublishedModel, Sha256


class Listing(PublishedModel):
    """One lesson. It has changed when its recordHash, foreignDigest or artifactUrl has."""

    id: Name
    """The record's id."""
    slug: Name
    """The name of its page."""
    aliases: list[str]
    """Earlier slugs and IDs, whose addresses still work."""
    title: str
    """The record's title."""
    description: str
    """The record's description."""
    topic: str
    """The part of this course in which it stands."""
    version: str
    """The record's version."""
    revision_date: date | None
    """The day of this version."""
    prerequisites: list[str]
    """IDs of the lessons to read first."""
    superseded_by: list[str]
    """IDs of the lessons that replace this one."""
    canonical_url: str
    """Its page at its publisher, who for a foreign record is someone else."""
    page_url: str
    """Its page on this site."""
    json_url: str
    """Its record on this site."""
    markdown_url: str
    """Exactly the record's content, on this site."""
    artifact_url: str
    """Its lesson data on this site. The name ends in the first 16 digits of the file's SHA-256."""
    content_hash: Sha256
    """The SHA-256 of the Markdown."""
    record_hash: Sha256
    """As the record states it."""
    hash_scheme: Literal["sha256-jcs"] | None
    """Null where recordHash cannot be verified."""
    foreign_digest: Sha256 | None
    """For another publisher's record, the SHA-256 of the RFC 8785 form of all of it."""


class PageLink(PublishedModel):
    """A page of a long catalogue."""

    url: str
    """Where the page is. It is named by its hash, so a cached copy is never stale."""
    sha256: Sha256
    """Of the page's bytes."""
    lesson_count: Count
    """How many lessons it lists."""


class Catalogue(PublishedModel):
    """agents/index.json: every published lesson, in reading order, with its hashes."""

    schema_version: Literal[1]
    """The version of this format."""
    title: str
    """The site's name."""
    description: str
    """The site's description."""
    site_url: str
    """The root that the site was built for. To read a mirror, replace this start of each URL."""
    lesson_count: Count
    """How many lessons there are, on all pages."""
    lessons: list[Listing]
    """The lessons, unless they are on pages."""
    pages: list[PageLink]
    """In order. A short catalogue has none."""


class CataloguePage(PublishedModel):
    """Part of a long catalogue."""

    schema_version: Literal[1]
    """The version of this format."""
    lessons: list[Listing]
    """In reading order."""


class ListedFile(PublishedModel):
    """A file of the site."""

    length: Count
    """In bytes."""
    sha256: Sha256
    """Of its bytes."""


class Manifest(PublishedModel):
    """manifest.json: every file of one build, but for itself and its signature."""

    schema_version: Literal[1]
    """The version of this format."""
    generator: Literal["lessonpress"]
    """The program that wrote it."""
    files: dict[str, ListedFile]
    """By path from the site's root, not URL-encoded, in sorted order."""


class Span(PublishedModel):
    start: Count
    """Its offset in the record's content, in the unit of contentLength."""
    end: Count
    """The offset just past it."""


class Equation(Span):
    """A displayed equation."""

    tex: str
    """As written."""
    number: str | None
    """The number that the page shows."""
    anchor: str | None
    """Its anchor on the page."""


class Symbol(Span):
    """A row of a symbol table. Its texts are plain, but for TeX between dollar signs."""

    symbol: str
    """The symbol."""
    meaning: str
    """What it stands for."""
    unit: str | None
    """Its unit or shape, if the table has that column."""


class Option(PublishedModel):
    """One of a question's answers."""

    text: str
    """The answer."""
    correct: bool
    """More than one may be."""
    feedback: str | None
    """What a reader who picks it is told."""


class Question(Span):
    """A quiz question. Its texts are plain, but for TeX between dollar signs."""

    question: str
    """The question."""
    options: list[Option]
    """In the order of the page."""
    reasoning: str | None
    """Why the right answers are right."""


class Claim(Span):
    """A numerical statement in the lesson, with its verdict."""

    kind: Literal["printed", "quoted", "code", "input"]
    """A printed equation, a quoted result, a code block's output, or numbers taken as given."""
    name: str | None
    """The name of the quoted check."""
    status: Literal["confirmed", "refuted", "unchecked"]
    """Only a confirmed claim was recomputed and found right."""
    text: str
    """The statement."""
    detail: str
    """What was computed, or why nothing was."""
    waiver: str | None
    """Why a refuted claim was published all the same."""


class LessonData(PublishedModel):
    """The file at a lesson's artifactUrl."""

    schema_version: Literal[1]
    """The version of this format."""
    id: Name
    """The record's id."""
    content_hash: Sha256
    """Of the text that this data describes."""
    objective: str | None
    """What a reader can do after the lesson."""
    prerequisites: list[str]
    """Slugs or IDs of the lessons to read first."""
    equations: list[Equation]
    """In the order of the text."""
    symbols: list[Symbol]
    """The rows of all its symbol tables."""
    quiz: list[Question]
    """In the order of the text."""
    claims: list[Claim]
    """In the order of the text."""

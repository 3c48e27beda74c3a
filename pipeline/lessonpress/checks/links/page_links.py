"""What an ordinary page's Markdown tells, where MkDocs does not build it."""

from collections.abc import Container, Iterator
from contextlib import suppress

from lessonpress.base.diagnostics import ContentError
from lessonpress.base.sources import read_bytes, read_source
from lessonpress.checks.links.loaded_files import loaded_by
from lessonpress.model import addresses
from lessonpress.model.settings import Settings
from lessonpress.model.summaries import Reference
from lessonpress.publish.discovery import Sources, shown_prefix
from lessonpress.readers.front_matter import says_draft


def links_of(
    settings: Settings, slugs: dict[str, str], docs_path: str, kinds: Container[str] | None = None
) -> list[Reference]:
    """`kinds` are types of token. Raises ContentError where the file cannot be read."""
    from lessonpress.readers.link_resolution import Resolver, resolve_links
    from lessonpress.readers.markdown.parser import parse_markdown

    source = read_source(settings.docs_dir / docs_path, shown_prefix(settings) + docs_path)
    try:
        document = parse_markdown(source.text, source.place, authored=False)
    except ContentError:
        return []
    document.links = [link for link in document.links if not kinds or link.token.type in kinds]
    resolver = Resolver(settings, slugs, docs_path, addresses.ordinary_page(settings, docs_path))
    return list(resolve_links(document, resolver).references.values())


def used_by_draft_pages(settings: Settings, sources: Sources) -> Iterator[str]:
    """The files that pages held back by `draft: true` or `draft_docs` link to or load."""
    held_back, others = set(sources.draft_docs), set(sources.others)
    for path in held_back | others:
        if path.lower().endswith(addresses.MARKDOWN_SUFFIXES):
            # An unreadable page that is to be published is reported when it is built.
            with suppress(ContentError):
                file = settings.docs_dir / path
                if path in held_back or says_draft(read_bytes(file, path)):
                    linked = [link.target for link in links_of(settings, {}, path)]
                    yield from (*linked, *loaded_by(settings, linked, others))

"""The fields that follow from `content`. Our records and other publishers' share this code."""

from collections.abc import Callable
from typing import Any

from lessonpress.model.document import Document


def sections_of(
    document: Document, offset_in_content: Callable[[int], int]
) -> list[dict[str, Any]]:
    starts = [offset_in_content(heading.offset) for heading in document.headings]
    ends = [*starts[1:], offset_in_content(len(document.text))]
    return [
        {"id": f"section-{index + 1}", "title": heading.title, "start": start, "end": ends[index]}
        for index, (heading, start) in enumerate(zip(document.headings, starts, strict=True))
    ]


def citations_of(document: Document, url_in_content: Callable[[str], str]) -> list[dict[str, str]]:
    titles: dict[str, str] = {}
    for link in document.links:
        if link.token.type == "link_open":
            titles.setdefault(url_in_content(link.url), link.title)
    return [{"title": title, "url": url} for url, title in titles.items()]

"""llms.txt, in the format of llmstxt.org, and llms-full.txt."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from lessonpress.base.limits import MEBIBYTE
from lessonpress.base.messages import message
from lessonpress.model import addresses
from lessonpress.model.course import Course, Topic
from lessonpress.model.markdown_escaping import as_typed
from lessonpress.model.settings import Settings
from lessonpress.model.summaries import Entry, Summary

MAX_FULL_TEXT_BYTES = MEBIBYTE
"""About what a large context window holds."""

# Each starts with a fixed byte, which is many times quicker to seek than a choice of them.
MAY_LINK_RELATIVELY = (re.compile(rb"\][(:](?!https?://)"), re.compile(rb"<(?i:a|img)\s"))

ENDPOINTS = (
    (addresses.CATALOGUE, "llms.catalogue", "llms.catalogue_note"),
    (addresses.LLMS_FULL, "llms.full_text", "llms.full_text_note"),
    (addresses.OPENAPI, "llms.openapi", "llms.openapi_note"),
    (addresses.MANIFEST, "llms.manifest", "llms.manifest_note"),
)
"""The site path of each, and the messages that name and describe it."""


def _plain(text: str) -> str:
    """One line that Markdown shows as typed."""
    return as_typed(" ".join(text.split()))


def _item(settings: Settings, title: str, path: str, note: str) -> str:
    link = f"- [{_plain(title)}]({addresses.absolute_url(settings, path)})"
    return f"{link}: {_plain(note)}\n" if note.strip() else link + "\n"


def _opening(settings: Settings) -> str:
    summary = _plain(settings.site_description)
    title = _plain(settings.site_name) or message("course.untitled")
    return f"# {title}\n\n" + (summary and f"> {summary}\n\n")


def llms_txt(course: Course) -> bytes:
    settings = course.settings
    parts = [_opening(settings), message("llms.about"), "\n"]
    for topic in course.topics:
        parts.append(f"\n## {_plain(topic.title)}\n\n")
        parts += (
            _item(settings, entry.title, addresses.markdown_file(entry.id), entry.description)
            for entry in topic.lessons
        )
    parts.append(f"\n## {message('llms.data')}\n\n")
    parts += (_item(settings, message(name), path, message(note)) for path, name, note in ENDPOINTS)
    return "".join(parts).encode()


def full_text_files(
    course: Course, summaries: list[Summary], content_of: Callable[[Entry], bytes]
) -> Iterator[tuple[str, bytes]]:
    """One file if the course fits in it, else an index of files by topic. Few are held at once."""
    settings = course.settings
    opening = _opening(settings).encode()
    parts = _topic_parts(course, summaries, content_of)
    held, size = [], 0
    for part in parts:
        held.append(part)
        size += len(part[2])
        if size > MAX_FULL_TEXT_BYTES:
            break
    if size <= MAX_FULL_TEXT_BYTES or len(summaries) == 1:
        yield addresses.LLMS_FULL, opening + b"".join(text for _, _, text in held)
        return
    index = [f"{message('llms.split')}\n\n## {message('llms.full_text')}\n\n"]
    for topic, number, text in chain(held, parts):
        slug = topic.page.rstrip("/").rpartition("/")[2]
        path = f"agents/full/{slug}.txt" if number == 1 else f"agents/full/{slug}.{number}.txt"
        part_title = message("llms.part", topic=topic.title, number=number)
        length = message("llms.size", kilobytes=round(len(text) / 1000))
        index.append(_item(settings, topic.title if number == 1 else part_title, path, length))
        yield path, opening + text
    yield addresses.LLMS_FULL, opening + "".join(index).encode()


def _topic_parts(
    course: Course, summaries: list[Summary], content_of: Callable[[Entry], bytes]
) -> Iterator[tuple[Topic, int, bytes]]:
    """Each topic's text, in numbered parts. A lesson is never cut."""
    by_path = {summary.entry.path: summary for summary in summaries}
    for topic in course.topics:
        blocks: list[bytes] = []
        size, number = 0, 1
        for entry in topic.lessons:
            block = _lesson_block(course.settings, by_path[entry.path], content_of(entry))
            if blocks and size + len(block) > MAX_FULL_TEXT_BYTES:
                yield topic, number, b"".join(blocks)
                blocks, size, number = [], 0, number + 1
            blocks.append(block)
            size += len(block)
        yield topic, number, b"".join(blocks)


def _lesson_block(settings: Settings, summary: Summary, content: bytes) -> bytes:
    entry = summary.entry
    if entry.foreign and any(pattern.search(content) for pattern in MAY_LINK_RELATIVELY):
        from lessonpress.render.agents.absolute_links import with_absolute_links

        content = with_absolute_links(content.decode(), entry.canonical_url).encode()
    record = addresses.absolute_url(settings, addresses.record_file(entry.id))
    header = (
        f"---\n\nLesson: {_plain(entry.title)}\nVersion: {_plain(summary.version)}\n"
        f"Source: {entry.canonical_url}\nRecord: {record}\n\n"
    )
    return b"".join((header.encode(), content, b"\n\n"))

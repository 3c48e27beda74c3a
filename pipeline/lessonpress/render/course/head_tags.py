"""What a page says of itself to search engines, link previews and agents."""

from html import escape
from urllib.parse import quote

import msgspec

from lessonpress.model import addresses
from lessonpress.model.settings import Settings
from lessonpress.model.summaries import Entry, Summary


def site_links(root: str) -> str:
    return (
        f'<link rel="describedby" type="text/plain" href="{root}{addresses.LLMS}">'
        f'<link rel="alternate" type="application/rss+xml" title="Revisions" '
        f'href="{root}{addresses.FEED}">'
    )


def open_graph(settings: Settings, kind: str, title: str, description: str, url: str) -> str:
    facts = {
        "type": kind,
        "site_name": settings.site_name,
        "title": title,
        "description": description or settings.site_description,
        "url": url,
    }
    return "".join(
        [f'<meta property="og:{key}" content="{escape(v)}">' for key, v in facts.items() if v]
    )


def _linked_data(settings: Settings, summary: Summary, needed: list[Entry]) -> str:
    entry = summary.entry
    record_url = addresses.absolute_url(settings, addresses.record_file(entry.id))
    course = {"@type": "Course", "name": settings.site_name, "url": settings.site_url}
    facts = {
        "@context": "https://schema.org",
        "@type": "LearningResource",
        "learningResourceType": "lesson",
        "identifier": entry.id,
        "name": entry.title,
        "description": entry.description,
        "url": entry.canonical_url,
        "version": summary.version,
        "author": summary.author,
        "license": summary.license,
        "datePublished": summary.published_date,
        "dateModified": summary.revision_date,
        "about": entry.topic,
        "inLanguage": None if entry.foreign else settings.theme.language,
        "isPartOf": course,
        "competencyRequired": [other.canonical_url for other in needed],
        "encoding": {
            "@type": "MediaObject",
            "encodingFormat": "application/json",
            "contentUrl": record_url,
        },
    }
    text = msgspec.json.encode({key: value for key, value in facts.items() if value}).decode()
    # Inside a script, `</script` and `<!--` would be markup.
    return '<script type="application/ld+json">' + text.replace("<", "\\u003c") + "</script>"


def lesson_head(settings: Settings, summary: Summary, needed: list[Entry], root: str) -> str:
    entry = summary.entry
    record, markdown = addresses.record_file(entry.id), addresses.markdown_file(entry.id)
    return (
        f"{site_links(root)}"
        f'<link rel="alternate" type="application/json" href="{root}{quote(record)}">'
        f'<link rel="alternate" type="text/markdown" href="{root}{quote(markdown)}">'
        f"{open_graph(settings, 'article', entry.title, entry.description, entry.canonical_url)}"
        f"{_linked_data(settings, summary, needed)}"
    )

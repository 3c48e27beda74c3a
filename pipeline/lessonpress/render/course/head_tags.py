"""Tags in the <head> that describe a page to search engines, link previews and agents."""

from functools import lru_cache

import msgspec

from lessonpress.model import addresses
from lessonpress.model.settings import Settings
from lessonpress.model.summaries import Entry, Summary
from lessonpress.render.templates import render


@lru_cache(maxsize=16)
def site_links(root: str) -> str:
    return render("head.site_links", root)


def open_graph(settings: Settings, kind: str, title: str, description: str, url: str) -> str:
    description = description or settings.site_description
    return render("head.open_graph", kind, settings.site_name, title, description, url)


def linked_data(settings: Settings, summary: Summary, needed: list[Entry]) -> str:
    """The lesson as JSON-LD, for a <script>."""
    entry = summary.entry
    record_url = addresses.absolute_url(settings, addresses.record_file(entry.id))
    course = {"@type": "Course", "name": settings.site_name, "url": settings.site_url}
    properties = {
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
        "inLanguage": None if entry.foreign else entry.lang or settings.theme.language,
        "isPartOf": course,
        "competencyRequired": [other.canonical_url for other in needed],
        "encoding": {
            "@type": "MediaObject",
            "encodingFormat": "application/json",
            "contentUrl": record_url,
        },
    }
    text = msgspec.json.encode({key: value for key, value in properties.items() if value}).decode()
    # Inside a script, `</script` and `<!--` would be markup.
    return text.replace("<", "\\u003c")

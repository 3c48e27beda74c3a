"""What a page says about its lesson: notices and facts at the top, and a panel at the end."""

from collections import Counter
from datetime import date

from lessonpress.model import addresses
from lessonpress.model.lesson import Lesson
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson.marks import calculations
from lessonpress.render.lesson.urls import link

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
"""`strftime` would follow the locale."""
PANEL = "lp:about"
SOURCE_HEADINGS = ("sources", "references", "bibliography", "further reading")
MOST_SOURCES_SHOWN = 8


def notices(lesson: Lesson) -> str:
    if lesson.front.draft:
        return '<p class="lp-notice"><strong>Draft.</strong> Builds leave this lesson out.</p>'
    if not (url := lesson.original_url):
        return ""
    return (
        f'<p class="lp-credit">First published at {link(url, _host(url))}. '
        "The text is that publisher’s own; the layout and the checks are this site’s.</p>"
    )


def byline(lesson: Lesson) -> str:
    record = lesson.record
    items = [escaped(record.author)] if record.author else []
    items.append(f"Version {escaped(record.version)}")
    if published := record.published_date:
        items.append(f"Published {_date(published)}")
    if (revised := record.revision_date) and revised != published:
        items.append(f"Revised {_date(revised)}")
    if calculations(lesson.claims):
        items.append(f'<a href="#{PANEL}">{_counts(lesson)}</a>')
    return f'<ul class="lp-byline"><li>{"</li><li>".join(items)}</li></ul>'


def _date(text: str) -> str:
    try:
        day = date.fromisoformat(text[:10])
    except ValueError:
        return escaped(text)
    return f'<time datetime="{day}">{day.day} {MONTHS[day.month - 1]} {day.year}</time>'


def _counts(lesson: Lesson) -> str:
    counts = Counter(claim.status for claim in calculations(lesson.claims))
    confirmed = counts["confirmed"]
    parts = [f"{confirmed:,} {'calculation' if confirmed == 1 else 'calculations'} confirmed"]
    if counts["unchecked"]:
        parts.append(f"{counts['unchecked']:,} not checked")
    if counts["refuted"]:
        parts.append(f"{counts['refuted']:,} refuted")
    return ", ".join(parts)


def references(lesson: Lesson) -> str:
    works = sorted(lesson.document.cited, key=lambda w: (w.label.casefold(), w.year, w.anchor))
    if not works:
        return ""
    items = "".join(
        f'<li id="{work.anchor}">{escaped(work.authors)} ({escaped(work.year)}). '
        f"<cite>{link(work.url, work.title) if work.url else escaped(work.title)}</cite>"
        f"{'' if work.title.endswith(('.', '?', '!')) else '.'} {escaped(work.venue)}</li>"
        for work in works
    )
    return f'<h2 id="lp:references">References</h2><ul class="lp-references">{items}</ul>'


def panel(lesson: Lesson, artifact: str, unplaced: list[str]) -> str:
    record = lesson.record
    rows = [("Checks", _checks(lesson, unplaced))]
    scope = record.evidence_scope
    if scope and scope.partition("\n")[0] not in record.content:
        paragraphs = (f"<p>{escaped(part)}</p>" for part in scope.split("\n\n"))
        rows.append(("Evidence and scope", "".join(paragraphs)))
    if sources := _sources(lesson):
        rows.append(("Sources", sources))
    if record.rights_url:
        rows.append(("Licence", link(record.rights_url, record.license or "Terms of use")))
    elif record.license:
        rows.append(("Licence", escaped(record.license)))
    files = (
        (addresses.record_file(record.id), "JSON record"),
        (addresses.markdown_file(record.id), "Markdown"),
        (artifact, "Lesson data"),
    )
    # With a target, instant navigation leaves these links to the browser.
    links = (
        f'<a href="{addresses.relative_url(lesson.page, path)}" target="_self">{name}</a>'
        for path, name in files
    )
    caveat = (
        "" if record.is_hash_verifiable else " As its publisher states it. It cannot be verified."
    )
    rows += [
        ("Files", " · ".join(links)),
        ("Content hash", f"<code>{escaped(record.content_hash)}</code>"),
        ("Record hash", f"<code>{escaped(record.record_hash)}</code>{caveat}"),
    ]
    terms = "".join(f"<dt>{term}</dt><dd>{html}</dd>" for term, html in rows)
    return (
        f'<section class="lp-colophon" aria-labelledby="{PANEL}">'
        f'<h2 id="{PANEL}">About this lesson</h2><dl>{terms}</dl></section>'
    )


def _checks(lesson: Lesson, unplaced: list[str]) -> str:
    if not calculations(lesson.claims):
        return "<p>No calculation was found to recompute, so nothing here has been checked.</p>"
    html = (
        f"<p><strong>{_counts(lesson)}.</strong> A confirmed result was recomputed from the "
        "lesson’s own inputs when this page was built. The inputs, the reasoning and all other "
        "numbers were not checked.</p>"
    )
    if unplaced:
        items = "".join(f'<li class="lp-claim">{note}</li>' for note in unplaced)
        summary = f"<summary>{len(unplaced):,} with no mark in the text</summary>"
        html += f'<details class="lp-fold">{summary}<ul>{items}</ul></details>'
    return html


def _sources(lesson: Lesson) -> str:
    """The outside pages that it links to, unless the lesson has its own list.

    Each names its host, since a link's text may be no more than "here".
    """
    document, site = lesson.document, lesson.settings.site_url
    if document.cited or any(h.title.lower() in SOURCE_HEADINGS for h in document.headings):
        return ""
    items = [
        f"<li>{link(url, citation.title or url)} <small>{escaped(_host(url))}</small></li>"
        for citation in lesson.record.citations
        if (url := citation.url).startswith(("https://", "http://"))
        and not (site and url.startswith(site))
    ]
    html = f"<ul>{''.join(items)}</ul>" if items else ""
    if len(items) <= MOST_SOURCES_SHOWN:
        return html
    return f'<details class="lp-fold"><summary>{len(items):,} links</summary>{html}</details>'


def _host(url: str) -> str:
    return url.partition("//")[2].partition("/")[0] or url

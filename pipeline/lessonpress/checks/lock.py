"""What has changed since lessons.lock was written, and which changes are faults."""

import os
from collections.abc import Iterator

from msgspec.structs import replace

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place
from lessonpress.model.course import natural_key
from lessonpress.model.lockfile import Lock, Pin, pin_of, read_lock
from lessonpress.model.settings import Settings
from lessonpress.model.summaries import Summary
from lessonpress.readers.field_places import field_place

ACCEPT = "If you mean it, run `lessonpress lock --accept`."
RAISE_VERSION = "Raise `version` in the front matter, then run `lessonpress lock`."
RELOCK = "Run `lessonpress lock`, and commit lessons.lock."


def lock_faults(
    settings: Settings, summaries: list[Summary], *, complete: bool, locked: bool
) -> tuple[list[Diagnostic], set[str]]:
    """The faults, and the paths of the foreign records that are as the lock pins them.

    Unless the summaries are `complete`, a lesson's absence proves nothing. When `locked`, the lock
    must also be up to date.
    """
    if not (settings.config_file and os.path.lexists(settings.lock_file)):
        place = Place(settings.lock_file.name)
        missing = Diagnostic("lock-missing", place, "The project has no lock file.", RELOCK)
        return [missing] if locked else [], set()
    try:
        comparison = Comparison(settings, read_lock(settings.lock_file), summaries)
    except ContentError as error:
        return error.diagnostics, set()
    faults = list(comparison.violations(complete=complete))
    faults += comparison.unpinned_values()
    if locked:
        reported = {(f.place.path, f.place.line) for f in faults if f.severity != "note"}
        paths = {path for path, _ in reported} - {settings.lock_file.name}
        faults += (
            fault
            for fault in comparison.stale_pins(complete=complete)
            if fault.place.path not in paths
            and (fault.place.path, fault.place.line) not in reported
        )
    return faults, {now.entry.path for now, _ in comparison.same_text if now.entry.foreign}


class Comparison:
    def __init__(self, settings: Settings, lock: Lock, summaries: list[Summary]) -> None:
        self.settings, self.lock = settings, lock
        self.published = [summary for summary in summaries if not summary.entry.draft]
        self.drafts = {s.entry.id: s.entry for s in summaries if s.entry.draft}
        self.successors = {name: s for s in self.published for name in s.entry.aliases}
        """The lesson that each ID, of now or of before, stands for."""
        self.successors |= {summary.entry.id: summary for summary in self.published}
        self.same_text = [
            (summary, pin)
            for summary in self.published
            if (pin := lock.pins.get(summary.entry.id)) and pin.digest == summary.source_digest
        ]
        """The lessons whose text is as the lock pins it."""

    def violations(self, *, complete: bool) -> Iterator[Diagnostic]:
        """Changes that would mislead someone who relies on what was published."""
        replaced = {name for summary in self.published for name in summary.entry.supersedes}
        replaced.update(self.settings.options.redirects)
        for pin in self.lock.pins.values():
            if successor := self.successors.get(pin.id):
                # An alias on a lesson with a history of its own is a redirect, not a new name.
                if successor.entry.id == pin.id or not (
                    pin.foreign or successor.entry.id in self.lock.pins
                ):
                    yield from self._changes(pin, successor)
            elif pin.id in replaced or pin.slug in replaced:
                continue
            elif draft := self.drafts.get(pin.id):
                message = f"{pin.id} was published, and leaves the site while it is a draft."
                hint = f"Links to it break until it is published again. {ACCEPT}"
                place = field_place(self.settings, draft, "draft")
                yield Diagnostic("lock-lesson-withdrawn", place, message, hint, "warning")
            elif complete:
                message = f"The lesson {pin.id} is gone, with no successor or redirect."
                hint = (
                    f"Name {pin.id} in another lesson's `aliases` or `supersedes`, "
                    f"or under `redirects` in mkdocs.yml. {ACCEPT}"
                )
                yield Diagnostic("lock-lesson-removed", self._line(pin), message, hint)

    def stale_pins(self, *, complete: bool) -> Iterator[Diagnostic]:
        """What `lessonpress lock` would change."""
        for summary in self.published:
            entry = summary.entry
            pin, current = self.lock.pins.get(entry.id), pin_of(summary)
            if pin not in (current, replace(current, computed="")):
                state = "has changed since it was locked" if pin else "is not in the lock file"
                message = f"The lesson {entry.id} {state}."
                yield Diagnostic("lock-incomplete", Place(entry.path), message, RELOCK)
        if complete:
            present = {summary.entry.id for summary in self.published} | set(self.drafts)
            for pin in self.lock.pins.values():
                if pin.id not in present:
                    message = f"The lock file still lists {pin.id}."
                    yield Diagnostic("lock-incomplete", self._line(pin), message, RELOCK)

    def unpinned_values(self) -> Iterator[Diagnostic]:
        """Version 0.1.0 pinned only the text. Such a lock stays valid, but guards less."""
        pins = [pin for now, pin in self.same_text if now.computed_digest and not pin.computed]
        if pins:
            message = f"The lock does not yet pin the computed values of {pins[0].id}"
            message += f" and {len(pins) - 1} more." if pins[1:] else "."
            yield Diagnostic("lock-values-unpinned", self._line(pins[0]), message, RELOCK, "note")

    def _changes(self, pin: Pin, summary: Summary) -> Iterator[Diagnostic]:
        entry, version = summary.entry, summary.version
        if pin.foreign and pin.digest != summary.source_digest:
            yield Diagnostic(
                "lock-record-changed",
                Place(entry.path),
                f"The foreign record {pin.id} has changed since it was pinned.",
                f"Restore it from version control. {ACCEPT}",
                expected=pin.digest,
                found=summary.source_digest,
            )
        elif is_earlier(version, pin.version):
            yield Diagnostic(
                "lock-version-lowered",
                field_place(self.settings, entry, "version"),
                f"The version has gone back from {pin.version} to {version}.",
                f"Give it a version above {pin.version}. {ACCEPT}",
                expected=f"{pin.version} or later",
                found=version,
            )
        elif (change := _content_change(pin, summary)) and not is_earlier(pin.version, version):
            subject, pinned, found = change
            message = f"{subject} has changed, but the version is still {pin.version}."
            place = field_place(self.settings, entry, "version")
            yield Diagnostic(
                "lock-content-changed", place, message, RAISE_VERSION, expected=pinned, found=found
            )
        is_redirected = pin.slug in entry.aliases or pin.slug in self.settings.options.redirects
        if pin.slug != entry.slug and not is_redirected:
            message = f"The page has moved from {pin.slug} to {entry.slug}, with no redirect."
            hint = f"List {pin.slug} in its `aliases`, or under `redirects` in mkdocs.yml. {ACCEPT}"
            yield Diagnostic(
                "lock-page-moved", field_place(self.settings, entry, "slug"), message, hint
            )
        for name, before in pin.matches.items():
            if (now := summary.match_counts.get(name, 0)) < before:
                yield Diagnostic(
                    "lock-matches-lost",
                    Place(entry.path),
                    f"The check {name} covers fewer passages than it did: {now}, not {before}.",
                    f"A reworded passage is no longer checked, or the check is gone. {ACCEPT}",
                    expected=str(before),
                    found=str(now),
                )

    def _line(self, pin: Pin) -> Place:
        return Place(self.settings.lock_file.name, self.lock.lines[pin.id])


def _content_change(pin: Pin, summary: Summary) -> tuple[str, str, str] | None:
    """What has changed, with its digests before and after."""
    if pin.digest != summary.source_digest:
        return "The text", pin.digest, summary.source_digest
    if pin.computed not in ("", summary.computed_digest):
        subject = "An inline value, or a formula or file that results are computed from,"
        return subject, pin.computed, summary.computed_digest
    return None


def is_earlier(version: str, other: str) -> bool:
    """1.9 is before 1.10, 2.0-rc.1 is before 2.0, and 1.0 is 1.0.0. Other forms sort naturally."""
    if version == other:
        return False
    from packaging.version import Version

    try:
        return Version(version) < Version(other)
    except ValueError:
        return natural_key(version[:200])[0] < natural_key(other[:200])[0]

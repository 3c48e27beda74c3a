"""Bring lessons into a project. All are checked first; if one is refused, none is written."""

import os
import posixpath
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from lessonpress.adapters.remote.import_conversion import (
    Conversion,
    Converted,
    Planned,
    convert_all,
)
from lessonpress.adapters.remote.import_sources import Arrival, Arrivals
from lessonpress.base.atomic_write import replace_file
from lessonpress.base.diagnostics import ContentError, Diagnostic, Place, has_errors, in_order
from lessonpress.base.file_listing import escaping_link
from lessonpress.base.sources import read_bytes
from lessonpress.checks.lock import is_earlier
from lessonpress.model import addresses
from lessonpress.model.lockfile import Lock, lock_bytes, pin_of, read_lock
from lessonpress.model.settings import Settings
from lessonpress.model.summaries import Entry, Summary
from lessonpress.publish.discovery import (
    CHECK_SUFFIXES,
    find_sources,
    shown_prefix,
)
from lessonpress.publish.incremental import Studies
from lessonpress.publish.report import make_report
from lessonpress.publish.workers import Workers
from lessonpress.readers.registry import LESSON_SUFFIXES

OVERWRITE = "Pass --overwrite to replace it."


class Choices(Struct):
    editable: bool = False
    overwrite: bool = False
    allow_faults: bool = False
    slug: str | None = None


class Imported(Struct):
    diagnostics: list[Diagnostic] = []
    written: list[str] = []
    unchanged: list[str] = []
    removed: list[str] = []
    """Lessons that were replaced by a file of the other kind."""


def import_lessons(settings: Settings, arrivals: Arrivals, choices: Choices) -> Imported:
    result = Imported(list(arrivals.diagnostics))
    try:
        importer = _Importer(settings, choices)
        lessons = importer.convert(arrivals.found)
        result.diagnostics += importer.faults(lessons)
        if not has_errors(result.diagnostics):
            importer.write(lessons, result)
        else:
            # Notes speak of what an import has done, such as pinning a record.
            result.diagnostics = [d for d in result.diagnostics if d.severity != "note"]
    except ContentError as error:
        result.diagnostics += error.diagnostics
    result.diagnostics = in_order(result.diagnostics)
    return result


def _stated_id(arrival: Arrival) -> str | None:
    """Enough to choose a file name. Checking the record reports what is wrong with it."""
    with suppress(ValueError, RecursionError, KeyError, TypeError):
        stated = msgspec.json.decode(arrival.data.removeprefix(b"\xef\xbb\xbf"))["id"]
        if arrival.is_record and addresses.is_name(stated):
            return str(stated)
    return None


class _Importer:
    def __init__(self, settings: Settings, choices: Choices) -> None:
        self.settings, self.choices = settings, choices
        has_lock = os.path.lexists(settings.lock_file)
        self.lock = read_lock(settings.lock_file) if has_lock else Lock()
        workers = Workers(settings.options.workers)
        try:
            studied = Studies(
                settings, find_sources(settings).lessons, workers, render=False
            ).finish()
        finally:
            workers.close()
        entries = [item.outcome.summary.entry for item in studied if item.outcome.summary]
        self.by_id = {entry.id.casefold(): entry for entry in entries}
        self.by_slug = {entry.slug.casefold(): entry for entry in entries}

    def convert(self, arrivals: list[Arrival]) -> list[tuple[Planned, Converted]]:
        ids = [_stated_id(arrival) for arrival in arrivals]
        plans = [self._plan(*pair) for pair in zip(arrivals, ids, strict=True)]
        known = {*filter(None, ids), *(entry.id for entry in self.by_id.values())}
        conversion = Conversion(self.settings, self.choices.editable, known)
        workers = Workers(self.settings.options.workers)
        workers.start(len(plans))
        try:
            batches = workers.map(convert_all, conversion, plans, 50)
            return list(zip(plans, [item for batch in batches for item in batch], strict=True))
        finally:
            workers.close()

    def _plan(self, arrival: Arrival, lesson_id: str | None) -> Planned:
        """A lesson that the project has already stays where it is."""
        if lesson_id and not self.choices.slug and (entry := self.by_id.get(lesson_id.casefold())):
            stem = posixpath.splitext(entry.docs_path)[0]
        else:
            slug = addresses.as_name(self.choices.slug or arrival.slug or lesson_id or "")
            folder = self.settings.options.lessons_dir
            stem = posixpath.normpath(posixpath.join(folder, slug.lstrip("~$") or "imported"))
        checks = arrival.checks
        if checks is None and (existing := self._beside(stem, CHECK_SUFFIXES)):
            checks = self._read(existing[0])
        return Planned(arrival, stem, checks)

    def _beside(self, stem: str, suffixes: tuple[str, ...]) -> list[str]:
        paths = (stem + suffix for suffix in suffixes)
        return [path for path in paths if os.path.lexists(self.settings.docs_dir / path)]

    def _read(self, docs_path: str) -> bytes:
        self._require_inside(docs_path)
        file = self.settings.docs_dir / docs_path
        return read_bytes(file, shown_prefix(self.settings) + docs_path)

    def _require_inside(self, docs_path: str) -> None:
        target = (self.settings.docs_dir / docs_path).resolve()
        bounds = (self.settings.root, self.settings.docs_dir)
        if not any(target.is_relative_to(bound.resolve()) for bound in bounds):
            raise ContentError(escaping_link(shown_prefix(self.settings) + docs_path))

    def _files(self, plan: Planned, lesson: Converted) -> dict[str, bytes]:
        files = {lesson.file.docs_path: lesson.data}
        if plan.arrival.checks is not None:
            existing = self._beside(plan.stem, CHECK_SUFFIXES)
            files[existing[0] if existing else plan.stem + CHECK_SUFFIXES[0]] = plan.arrival.checks
        return files

    def faults(self, lessons: list[tuple[Planned, Converted]]) -> Iterator[Diagnostic]:
        taken: dict[tuple[str, str], Planned] = {}
        for plan, lesson in lessons:
            if not (lesson.outcome and (summary := lesson.outcome.summary)):
                yield from lesson.diagnostics
                continue
            entry = summary.entry
            report = make_report(self.settings, [lesson.outcome], [], pinned=[entry.path])
            for fault in map(self._as_chosen, [*lesson.diagnostics, *report.diagnostics]):
                # A refused record is never written, so point into the file that exists.
                if entry.foreign and fault.severity == "error" and fault.place.path == entry.path:
                    fault = replace(fault, place=replace(fault.place, path=plan.arrival.origin))
                yield fault
            for kind, name in (("ID", entry.id), ("slug", entry.slug)):
                first = taken.setdefault((kind, name.casefold()), plan)
                if (first.stem, first.arrival.data) != (plan.stem, plan.arrival.data):
                    message = f"{first.arrival.origin} has the same {kind}, {name}."
                    place, hint = Place(plan.arrival.origin), "Import one of the two."
                    yield Diagnostic("import-conflict", place, message, hint)
                    break
            yield from self._clashes(plan, entry)
            yield from self._replacements(plan, lesson, summary)

    def _as_chosen(self, fault: Diagnostic) -> Diagnostic:
        if fault.severity != "error":
            return fault
        if fault.code == "expression-invalid" and self.choices.editable:
            hint = "A record holds no `check` blocks, so write again any that gave it its names."
            fault = replace(fault, hint=hint)
        if self.choices.allow_faults:
            return replace(fault, severity="warning")
        return replace(fault, hint=f"{fault.hint} --allow-faults imports it all the same.")

    def _clashes(self, plan: Planned, entry: Entry) -> Iterator[Diagnostic]:
        """With a different lesson, or a second copy. --overwrite does not settle these."""
        for other in (self.by_id.get(entry.id.casefold()), self.by_slug.get(entry.slug.casefold())):
            if other and (other.id != entry.id or not other.docs_path.startswith(plan.stem + ".")):
                message = f"{other.path} has the ID {other.id} and the slug {other.slug} already."
                hint = "Choose another name with --slug, or remove that lesson."
                yield Diagnostic("import-conflict", Place(plan.arrival.origin), message, hint)

    def _replacements(
        self, plan: Planned, lesson: Converted, summary: Summary
    ) -> Iterator[Diagnostic]:
        files, prefix = self._files(plan, lesson), shown_prefix(self.settings)
        self._require_inside(lesson.file.docs_path)
        pin = self.lock.pins.get(summary.entry.id)
        if self.choices.overwrite:
            if pin and is_earlier(summary.version, pin.version):
                message = f"This replaces version {pin.version} with {summary.version}."
                place, hint = Place(lesson.file.path), "Check that the source is up to date."
                yield Diagnostic("lock-version-lowered", place, message, hint, "warning")
            return
        existing = self._beside(plan.stem, (*LESSON_SUFFIXES, *CHECK_SUFFIXES))
        replaced = [
            path
            for path in existing
            if (
                self._read(path) != files[path] if path in files else path.endswith(LESSON_SUFFIXES)
            )
        ]
        for path in replaced:
            message = f"This file exists, and differs from what {plan.arrival.origin} would give."
            yield Diagnostic("import-exists", Place(prefix + path), message, OVERWRITE)
        if not replaced and pin and pin.digest != summary.source_digest:
            message = f"The lock file pins {pin.id} to something else, version {pin.version}."
            yield Diagnostic("import-exists", Place(lesson.file.path), message, OVERWRITE)

    def write(self, lessons: list[tuple[Planned, Converted]], result: Imported) -> None:
        docs_dir, prefix = self.settings.docs_dir, shown_prefix(self.settings)
        pins = dict(self.lock.pins)
        for plan, lesson in lessons:
            for path, data in self._files(plan, lesson).items():
                if (docs_dir / path).is_file() and self._read(path) == data:
                    result.unchanged.append(prefix + path)
                else:
                    replace_file(docs_dir / path, data)
                    result.written.append(prefix + path)
            for path in self._beside(plan.stem, LESSON_SUFFIXES):
                if path != lesson.file.docs_path:
                    (docs_dir / path).unlink()
                    result.removed.append(prefix + path)
            assert lesson.outcome and lesson.outcome.summary
            if not lesson.outcome.summary.entry.draft:
                pin = pin_of(lesson.outcome.summary)
                # Importing the same again must not bless a change to the lesson's checks.
                if self.choices.overwrite or pin.id not in pins:
                    pins[pin.id] = pin
        if pins != self.lock.pins:
            replace_file(self.settings.lock_file, lock_bytes(pins.values()))

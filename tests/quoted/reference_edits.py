"""The reference record, and edits to it that must fail, for tests and the accuracy benchmark."""

import json

from lesson_runs import Run
from lessonpress.checks.claims.coverage import measure_coverage


class Reference:
    def __init__(self, folder):
        self.checks = (folder / "atlas-lesson-embedding.checks.yml").read_bytes()
        record = json.loads((folder / "atlas-lesson-embedding.json").read_bytes())
        self.original = Run(record["content"], self.checks, foreign=True)

    def edited(self, *changes):
        text = self.original.document.text
        for (start, end), new in sorted(changes, reverse=True):
            text = text[:start] + new + text[end:]
        return Run(text, self.checks, foreign=True)

    def copies(self, name):
        return [claim for claim in self.original.claims if claim.name == name]

    def changed_numbers(self):
        """For each change to a quoted number: the old text, the new, and whether it fails."""
        spans = [span for claim in self.original.claims for span in claim.results + claim.inputs]
        for span, old in zip(spans, self.original.texts(spans), strict=True):
            changes = ["nine"] if old.isalpha() else [f"{old[:-1]}{int(old[-1]) + 1}", f"{old}.1"]
            for new in changes:
                codes = self.edited((span, new)).codes
                yield (
                    old,
                    new,
                    not {"claim-refuted", "check-inexact", "expression-failed"}.isdisjoint(codes),
                )

    def reworded_copies(self):
        """For each copy of each repeated quote, whether rewording it alone fails."""
        for claim in self.copies("repeated-token") + self.copies("tied-output"):
            start = claim.span[0]
            yield "quote-count" in self.edited(((start, start + 1), "x")).codes

    def stale_steps(self):
        """For each copy, the checks refuted when its first step is changed consistently."""
        for claim in self.copies("repeated-token"):
            spans = claim.inputs[0], claim.results[0]
            raised = [str(int(text) + 1) for text in self.original.texts(spans)]
            run = self.edited(*zip(spans, raised, strict=True))
            yield [claim.name for claim in run.claims if claim.status == "refuted"]

    def unchecked_numbers(self):
        coverage = measure_coverage(self.original.document, self.original.examples.claims)
        return [number.text for number in coverage.numbers if number.role == "unchecked"]

"""Printed equations, such as `6 × 7 = 42`, found in a lesson's prose and recomputed.

`syntax` turns text into chains of sides, `arithmetic` gives the sides their values, `judging`
gives verdicts, and `reader` runs them over a passage.
"""

from lessonpress.checks.claims.printed.marks import Placed, WrongMarks, check_markup
from lessonpress.checks.claims.printed.signs import candidate_passages, find_relations
from lessonpress.model.claims import Findings
from lessonpress.model.document import Document


def check_printed(document: Document, *, decimal_comma: bool = False) -> Findings:
    findings = Findings()
    reader, marks = None, WrongMarks(document)
    before: Placed = []
    for passage in candidate_passages(document):
        if passage.distractor:
            continue
        placed: Placed = []
        if relations := find_relations(passage):
            if reader is None:
                # A lesson without equations does not pay for loading the parser.
                from lessonpress.checks.claims.printed.reader import Reader

                reader = Reader(decimal_comma=decimal_comma)
            placed = list(reader.claims(passage, relations))
            findings.claims += [claim for claim, _ in placed]
        if passage.comments:
            findings.diagnostics += marks.apply(passage, placed, before)
        if placed:
            findings.diagnostics += check_markup(document, passage, placed)
        before = placed
    return findings

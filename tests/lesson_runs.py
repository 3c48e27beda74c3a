"""Check one lesson's numbers in this process, from text."""

from functools import partial
from pathlib import Path
from textwrap import dedent
from types import SimpleNamespace

from lessonpress.base.sources import Source, decode
from lessonpress.checks.claims.run import compute_values, judge_claims
from lessonpress.checks.claims.scope import Scope
from lessonpress.model.edits import Edited
from lessonpress.model.front_matter import FrontMatter
from lessonpress.model.origin import AUTHORED, REPUBLISHED
from lessonpress.model.settings import Options, Settings
from lessonpress.readers.lessons import fill_values, parsed_lesson
from lessonpress.readers.markdown.parser import parse_markdown


def evaluate(document, check_file, expression, offset, overrides=None):
    """An expression's value, as a figure at that offset would get it."""
    from lessonpress.checks.claims.named_values import ShownValues
    from lessonpress.checks.claims.quoted.collect import collect_checks
    from lessonpress.checks.code.project_functions import ProjectFunctions

    values = ShownValues(document, ProjectFunctions(Settings()), [], Scope())
    values.run_checks(collect_checks(document, document.check_blocks, check_file))
    return values.evaluate(expression, offset, overrides or {})


class Run:
    def __init__(self, text, checks=None, *, foreign=False, root=None, **options):
        source = Source("a.md", dedent(text).strip())
        origin = REPUBLISHED if foreign else AUTHORED
        document = parse_markdown(source.text, source.place, origin=origin)
        if isinstance(checks, str):
            checks = dedent(checks).lstrip("\n").encode()
        check_file = None if checks is None else decode("a.checks.yml", checks)
        folder = root or Path()
        settings = Settings(folder, root and root / "mkdocs.yml", options=Options(**options))
        computed = compute_values(document, check_file, settings, folder)
        lesson = parsed_lesson("a", FrontMatter(), document, [])
        lesson = fill_values(lesson, computed.values.inline)
        verdicts = judge_claims(lesson, computed, settings)
        self.document, self.diagnostics = lesson.document, verdicts.diagnostics
        self.examples = SimpleNamespace(
            claims=verdicts.claims,
            match_counts=computed.match_counts,
            inputs=computed.inputs,
            outputs=computed.values.outputs,
            evaluate=partial(evaluate, document, check_file),
        )
        self.codes = sorted(diagnostic.code for diagnostic in set(self.diagnostics))
        self.claims = [claim for claim in verdicts.claims if claim.kind != "printed"]
        self.statuses = [claim.status for claim in self.claims]
        self.content = Edited(self.document.text, self.document.edits).text

    def texts(self, spans):
        return [self.document.text[start:end] for start, end in spans]

    @property
    def place(self):
        [diagnostic] = set(self.diagnostics)
        return diagnostic.place.path, diagnostic.place.line, diagnostic.place.column

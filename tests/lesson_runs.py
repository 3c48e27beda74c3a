"""Run one lesson's examples in this process, from text."""

from pathlib import Path
from textwrap import dedent

from lessonpress.base.sources import Source, decode
from lessonpress.checks.claims.run import run_examples
from lessonpress.model.edits import Edited
from lessonpress.model.settings import Options, Settings
from lessonpress.readers.markdown.parser import parse_markdown


class Run:
    def __init__(self, text, checks=None, *, foreign=False, root=None, **options):
        source = Source("a.md", dedent(text).strip())
        self.document = parse_markdown(source.text, source.place, authored=not foreign)
        if isinstance(checks, str):
            checks = dedent(checks).lstrip("\n").encode()
        folder = root or Path()
        settings = Settings(folder, root and root / "mkdocs.yml", options=Options(**options))
        self.examples = run_examples(
            self.document,
            None if checks is None else decode("a.checks.yml", checks),
            settings,
            foreign=foreign,
            source_path=folder / "a.md",
        )
        self.diagnostics = self.examples.diagnostics + self.examples.conclude()
        self.codes = sorted(diagnostic.code for diagnostic in set(self.diagnostics))
        self.claims = [claim for claim in self.examples.claims if claim.kind != "printed"]
        self.statuses = [claim.status for claim in self.claims]
        self.content = Edited(self.document.text, self.document.edits).text

    def texts(self, spans):
        return [self.document.text[start:end] for start, end in spans]

    @property
    def place(self):
        [diagnostic] = set(self.diagnostics)
        return diagnostic.place.path, diagnostic.place.line, diagnostic.place.column

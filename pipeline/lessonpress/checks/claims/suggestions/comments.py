"""Write derivations as formula comments, with a name for each operand that lacks one."""

import re
from collections.abc import Iterable
from keyword import iskeyword

from msgspec import Struct

from lessonpress.checks.claims.formulas.tables import column_name
from lessonpress.checks.claims.suggestions.derivations import Derivation
from lessonpress.checks.claims.suggestions.mentions import Mention
from lessonpress.checks.claims.suggestions.names import choose_name
from lessonpress.checks.code.runnable import is_runnable
from lessonpress.model.claims import Claim
from lessonpress.model.document import Document


class Comments(Struct):
    formulas: dict[Derivation, str]
    insertions: dict[int, str]
    """By offset in the document."""


class CommentWriter:
    def __init__(self, document: Document, claims: list[Claim], reserved: Iterable[str]) -> None:
        """`reserved` are the names that come from outside the lesson's text."""
        comments = [comment for passage in document.passages for comment in passage.comments]
        code = [
            f.token.content for f in (*filter(is_runnable, document.fences), *document.check_blocks)
        ]
        texts = [*code, *(c.text for c in comments), *(t.info for t in document.placeholders)]
        self._taken = {*reserved, *re.findall(r"\w+", " ".join(texts))}
        self._named: dict[int, str] = {}
        """By where the number starts."""
        self._given: dict[str, list[int]] = {}
        for claim in claims:
            if claim.name and claim.kind in ("formula", "input"):
                for start, _ in (claim.results or claim.inputs)[:1]:
                    self._named[start] = claim.name
                    self._given.setdefault(claim.name, []).append(start)
        self._comment_ends = dict(comment.span for comment in comments)

    def write(self, derivations: list[Derivation]) -> Comments:
        taken, names, formulas = set(self._taken), dict[Mention, str](), {}
        made_by = {derivation.target: derivation.template for derivation in derivations}
        for derivation in derivations:
            operands = []
            for operand in derivation.operands:
                name = self._name_of(operand, derivation.target) or names.get(operand)
                if not name:
                    taken.add(name := choose_name(operand, taken, made_by.get(operand, "")))
                    names[operand] = name
                operands.append(name)
            formulas[derivation] = derivation.template.format(*operands)
        parts = {derivation.target: f"= {formula} " for derivation, formula in formulas.items()}
        for mention, name in names.items():
            parts[mention] = f"{parts.get(mention, '')}as {name} "
        return Comments(formulas, {self._offset(m): f"<!-- {text}-->" for m, text in parts.items()})

    def _name_of(self, operand: Mention, target: Mention) -> str | None:
        """The name that it has, unless that has since been given to another number."""
        if not operand.span or not target.span:
            return operand.name
        if operand.first_cell:
            name = column_name(operand.text)
            return name if name.isidentifier() and not iskeyword(name) else None
        start, known = operand.span[0], self._named.get(operand.span[0])
        is_lost = any(start < other < target.span[0] for other in self._given.get(known or "", ()))
        return None if is_lost else known

    def _offset(self, mention: Mention) -> int:
        offset = mention.comment_at or 0
        while offset in self._comment_ends:
            offset = self._comment_ends[offset]
        return offset

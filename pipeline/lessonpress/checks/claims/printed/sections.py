"""The symbols and functions that earlier paragraphs of a section have defined."""

import re
from bisect import bisect_right
from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lessonpress.checks.claims.printed.chains import Chain
from lessonpress.checks.claims.scope import Scope
from lessonpress.model.document import Document
from lessonpress.model.passages import Passage
from lessonpress.numeric.prose.sides import Definition, Reason, Side, Symbols, Variable
from lessonpress.numeric.prose.symbols import SYMBOLS
from lessonpress.numeric.scalars import SCALARS

if TYPE_CHECKING:
    from lessonpress.checks.claims.tables.symbols import TableValue

MAX_DEFINITION = 400
"""In characters. Each use works the whole definition out again."""
DEFINITION_REACH = 500
"""How far a suspect use may stand from the definition, or from the last use that fitted it."""
VALUE_REACH = 1200
RIVAL_REACH = 200
INSTRUCTION_REACH = 600
_APPLICATION = r"(?:\}?\((?![a-z, ]{1,9}\) ?=)|\}?['′]| ?\}\{(?:d|\\partial))"
_UNKNOWNS = frozenset("xyz")
_WORD = re.compile(r"[^\W\d]{2}")
_INSTRUCTION = re.compile(r"[Ss]olv|disprove|whether|[Ff]alse|not an identity")
_ASSIGNMENT = re.compile(r"(?<![-−+×·*/^\w\\])(?<![-−+×·*/^] )(\\?[^\W\d]\w{0,20}?)[ &*$]{0,4}=")


def count_assignments(text: str) -> Counter[str]:
    """How often each name stands alone before an equals sign."""
    return Counter(SYMBOLS.get(name, ("", name))[1] for name in _ASSIGNMENT.findall(text))


def _has_words(passage: Passage) -> bool:
    runs = (run for run in passage.runs if run.kind == "text")
    return any(_WORD.search(passage.text, run.start, run.end) for run in runs)


class SectionSymbols(Symbols):
    def __init__(self, document: Document, scope: Scope) -> None:
        self.document, self.scope = document, scope
        self.position = self._start = self._end = 0
        self._variables: dict[str, Variable] = {}
        self._definitions: dict[str, Definition] = {}
        self._assignments: Counter[str] | None = None
        self._given: set[str] = set()
        """Those whose value a sentence or a table states. Others may be an exercise's answer."""
        self._passage: Passage | None = None
        self._assigned_at: dict[str, int] = {}
        self._applied: dict[str, bool] = {}
        self._mentions: dict[str, bool] = {}

    @cached_property
    def _starts(self) -> list[int]:
        """A heading of level 3 or deeper divides a section, and starts none."""
        return [0, *(h.offset for h in self.document.headings if h.level < 3), 2**62]

    @cached_property
    def _table_values(self) -> list["TableValue"]:
        """Those that have not been passed yet, the nearest last."""
        if not self.document.index.tables:
            return []
        from lessonpress.checks.claims.tables.symbols import table_values

        return [*table_values(self.document, decimal_comma=self.scope.decimal_comma)][::-1]

    def enter(self, passage: Passage) -> None:
        """The last passage's variables become distant."""
        position = passage.runs[0].offset
        is_prose = bool(self.scope.paragraph and self._passage and _has_words(self._passage))
        for name, variable in self.scope.paragraph.items():
            self.give(name, variable, is_given=is_prose)
        self.scope.enter_paragraph()
        self._passage, self.position = passage, position
        if position >= self._end:
            index = bisect_right(self._starts, position)
            self._start, self._end = self._starts[index - 1 : index + 1]
            self._variables, self._definitions, self._assignments = {}, {}, None
            self._mentions = {}

    def give(self, name: str, variable: Variable, *, is_given: bool = True) -> None:
        (self._given.add if is_given and name not in _UNKNOWNS else self._given.discard)(name)
        if isinstance(getattr(variable.node, "value", 0), SCALARS):
            doubt = variable.doubt or Reason("value-distant", name)
            self._variables[name] = Variable(variable.node, None, doubt)
        else:
            self._variables.pop(name, None)

    def computed(self, name: str) -> Variable | None:
        return self.scope.variable(name, self.position)

    def definition(self, name: str) -> Definition | None:
        return self._definitions.get(name)

    def is_applied(self, spelling: str) -> bool:
        """Whether the lesson applies or differentiates a function of this name."""
        if spelling not in self._applied:
            pattern = re.escape(spelling) + _APPLICATION
            self._applied[spelling] = re.search(pattern, self.document.text) is not None
        return self._applied[spelling]

    def note(self, chain: Chain) -> None:
        """Keep what `f(x) = …` or `y = …` defines. `f(x) = 4` is only an equation."""
        head = chain.sides[0]
        name, parameters = head.defines or (head.name, None)
        if not name or head.juxtaposed or chain.relations[0].text != "=":
            return
        self._variables.pop(name, None)
        self._assigned_at[name] = self.position
        formula = next((side for side in chain.sides[1:] if not side.name), chain.sides[1])
        letters = formula.letters
        if parameters and not formula.unreadable and not letters:
            return
        earlier = self._definitions.pop(name, None)
        is_short = formula.end - formula.start < MAX_DEFINITION and not formula.definitions
        is_certain = not formula.doubt or formula.doubt.id.startswith("value-")
        if formula.is_readable and is_short and is_certain and letters and name not in letters:
            others = [letter for letter in letters if letter not in (parameters or letters)]
            own = parameters or sorted({*letters})
            if {*own} & {*letters}:
                definition = Definition(own, formula.node, others, bool(parameters), self.position)
                definition.has_rival = bool(
                    earlier and self.position - earlier.position < RIVAL_REACH
                )
                self._definitions[name] = definition

    def with_values(self, side: Side) -> Side | None:
        """The side with the section's values for its unknowns, if all have one."""
        if not side.unknowns:
            return side
        self._pass_tables()
        if not all(name in self._variables for name in side.unknowns):
            return None
        given = [(name, self._variables[name]) for name in dict.fromkeys(side.unknowns)]
        doubt = side.doubt or given[0][1].doubt
        return replace(
            side, unknowns=[], unreadable=None, variables=side.variables + given, doubt=doubt
        )

    def _pass_tables(self) -> None:
        """Take the values of the section's tables above, unless a sentence has given one since."""
        while self._table_values and self._table_values[-1].span[0] < self.position:
            value = self._table_values.pop()
            if value.span[0] >= max(self._start, self._assigned_at.get(value.symbol, 0)):
                self.give(value.symbol, Variable(value.node, None))

    def confirm(self, side: Side) -> None:
        """The definitions that the side uses still apply here."""
        for name in side.definitions:
            self._definitions[name].position = self.position
            self._definitions[name].has_rival = False

    def mentions(self, pattern: str) -> bool:
        if pattern not in self._mentions:
            found = re.compile(pattern).search(self.document.text, self._start, self._end)
            self._mentions[pattern] = found is not None
        return self._mentions[pattern]

    def asks_to_solve(self) -> bool:
        """Whether the equations around here are exercises, which may well be false."""
        start = max(self._start, self.position - INSTRUCTION_REACH)
        return _INSTRUCTION.search(self.document.text, start, self.position) is not None

    def is_settled(self, side: Side) -> bool:
        """Whether the section gives each of its distant symbols no other meaning."""
        if self._assignments is None:
            text = self.document.text[self._start : self._end]
            self._assignments = count_assignments(text)
        distant = [name for name, variable in side.variables if variable.end is None]
        starts = (self._definitions[name].position for name in side.definitions)
        is_near = all(self.position - start < DEFINITION_REACH for start in starts)
        return (
            is_near
            and self.is_unrivalled(side)
            and all(self._assignments[n] < 2 and self._is_given(n) for n in distant)
        )

    def _is_given(self, name: str) -> bool:
        """A table's value holds to the end of the section, and a sentence's only for a while."""
        since = self.position - self._assigned_at.get(name, self.position)
        return name in self._given and since < VALUE_REACH

    def is_unrivalled(self, side: Side) -> bool:
        return not any(self._definitions[name].has_rival for name in side.definitions)

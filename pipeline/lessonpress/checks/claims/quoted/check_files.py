"""Reading checks and waivers from a `.checks.yml` file or a fenced `check` block."""

import re
from collections.abc import Callable
from fractions import Fraction
from keyword import iskeyword
from unicodedata import normalize

from msgspec import Struct, structs

from lessonpress.base.diagnostics import ContentError, Diagnostic, Place, suggest
from lessonpress.base.sources import Source
from lessonpress.base.yamlfiles import Node, fold_key, read_yaml, spellings
from lessonpress.checks.claims.quoted.quotes import Quote, parse_quote
from lessonpress.model.constants import written_constants
from lessonpress.numeric.comparison import Tolerance
from lessonpress.numeric.prose.values import ValueReader

CHECK_KEYS = ("name", "quote", "let", "expect", "count", "unused", "tolerance", "at", "matches")
WAIVER_KEYS = ("waive", "reason")
COMMENT_KEYS = ("comment", "at")
OPTION_KEYS = ("constants", "decimalComma")
MAX_SLOTS = 100
MAX_QUOTE_LENGTH = 5000
QUOTING = "Put quotes around a quote or expression that starts with { or [, or holds `: `."
IMPORT_AGAIN = "`lessonpress import` writes these. Import the lesson again."
_KEYS = spellings(CHECK_KEYS + WAIVER_KEYS + COMMENT_KEYS + OPTION_KEYS)
_KINDS = {"waive": WAIVER_KEYS, "comment": COMMENT_KEYS, "constants": OPTION_KEYS}
_UNUSED = re.compile(r"(\w+)((?:\[[0-9]{1,9}(?:, ?[0-9]{1,9})?\]){0,2})")


class Typed(Struct, frozen=True):
    """Text that an author typed, and the place of each position in it."""

    text: str
    place: Callable[[int], Place]


class Check(Struct):
    name: str
    typed: Typed
    """The quote as typed, or the start of a check that has none."""
    position: int
    """Where a check without a quote counts as standing in the lesson."""
    quote: Quote | None = None
    lets: dict[str, Typed] = {}
    expects: list[Typed] = []
    count: int | None = None
    unused: list[tuple[str, tuple[int, ...]]] = []
    """Slots, each with the index of a row or a number in it, or with none for all of it."""
    tolerance: Tolerance | None = None
    matches: list[list[int]] = []
    """Of a published check: the offsets of each match and its slots, in place of a search."""
    is_sound: bool = True
    """False if a fault was reported. Its names are still known, so that one fault stays one."""

    @property
    def names(self) -> list[str]:
        return [*(self.quote.slots if self.quote else ()), *self.lets]


class Waiver(Struct, frozen=True):
    typed: Typed
    reason: str


class CheckFile:
    def __init__(self, source: Source, position: int = 0) -> None:
        self.checks: list[Check] = []
        self.waivers: list[Waiver] = []
        self.comments: list[tuple[int, str]] = []
        """Those that a record's `content` has lost, each with the offset at which it stood."""
        self.constants: dict[str, str] = {}
        self.decimal_comma: bool | None = None
        self.diagnostics: list[Diagnostic] = []
        self._source, self._position = source, position
        try:
            root = read_yaml(source)
        except ContentError as error:
            hint = f"Indent with spaces. {QUOTING}"
            if source.text.lstrip().startswith("```"):
                hint = "Delete the ``` lines: a check file holds only YAML."
            self.diagnostics = [
                structs.replace(fault, hint=hint) if fault.hint.startswith("Indent") else fault
                for fault in error.diagnostics
            ]
            return
        for node in root.items():
            self._read_entry(node)

    def _fault(self, offset: int, message: str, hint: str) -> None:
        self.diagnostics.append(
            Diagnostic("check-invalid", self._source.place(offset), message, hint)
        )

    def _read_entry(self, node: Node) -> None:
        if not isinstance(node.value, dict):
            hint = "Start each check with `- name:`, and give it a `quote` and an `expect`."
            self._fault(node.offset, "This is not a check: it has no keys.", hint)
            return
        faults = len(self.diagnostics)
        keys = next((_KINDS[key] for key in map(fold_key, node.value) if key in _KINDS), CHECK_KEYS)
        fields: dict[str, Node] = {}
        for spelt, value in node.value.items():
            key = _KEYS.get(fold_key(spelt))
            if key is None or key not in keys:
                hint = suggest(spelt.lower(), (*keys, "waive"), f"The keys are {', '.join(keys)}.")
                self._fault(value.key_offset, f"The key {spelt} is not known here.", hint)
            elif key in fields:
                self._fault(value.key_offset, f"The key {key} appears twice.", "Keep one of them.")
            else:
                fields[key] = value
        fields = {key: value for key, value in fields.items() if value.value not in (None, "")}
        if keys != CHECK_KEYS:
            readers = {"waive": self._read_waiver, "comment": self._read_comment}
            readers.get(keys[0], self._read_options)(node, fields)
            return
        check = self._read_check(node, fields)
        if (
            len(self.diagnostics) == faults
            and not check.quote
            and (check.expects or not check.lets)
        ):
            hint = "Add `quote` with the lesson's words, and a {slot} for each number."
            self._fault(node.offset, "The check has no quote.", hint)
        check.is_sound = len(self.diagnostics) == faults
        self.checks.append(check)

    def _read_waiver(self, node: Node, fields: dict[str, Node]) -> None:
        if len(fields) < 2:
            hint = "Give the claim's text or the TeX as `waive`, and a `reason` for readers."
            self._fault(node.offset, "A waiver needs both `waive` and `reason`.", hint)
        elif (typed := self._text(fields["waive"])) and (reason := self._text(fields["reason"])):
            self.waivers.append(Waiver(typed, " ".join(reason.text.split())))

    def _read_comment(self, node: Node, fields: dict[str, Node]) -> None:
        if len(fields) < 2:
            self._fault(node.offset, "A comment needs both `comment` and `at`.", IMPORT_AGAIN)
        elif typed := self._text(fields["comment"]):
            self.comments.append((self._offset(fields["at"]), typed.text))

    def _read_options(self, node: Node, fields: dict[str, Node]) -> None:
        self.decimal_comma = fields["decimalComma"].boolean() if "decimalComma" in fields else None
        try:
            given = fields["constants"].plain() if "constants" in fields else {}
            if not isinstance(given, dict):
                raise ValueError("they must be a mapping")
            self.constants |= written_constants(given)
        except ValueError as error:
            hint = "Write one `name: value` on each line under `constants:`."
            self._fault(node.offset, f"The constants are wrong: {error}.", hint)

    def _offset(self, node: Node) -> int:
        if isinstance(node.value, str) and re.fullmatch("[0-9]{1,9}", node.value):
            return int(node.value)
        self._fault(node.offset, "This is not an offset into the lesson's content.", IMPORT_AGAIN)
        return 0

    def _read_check(self, node: Node, fields: dict[str, Node]) -> Check:
        check = Check("", self._typed(node, ""), self._position)
        if "at" in fields:
            check.position = self._offset(fields["at"])
        for match in fields["matches"].items() if "matches" in fields else []:
            check.matches.append([self._offset(edge) for edge in match.items()])
        if "quote" in fields and (typed := self._text(fields["quote"])):
            check.typed, check.quote = typed, parse_quote(typed.text)
            self._vet_quote(check.quote, fields["quote"].offset)
        slots = check.quote.slots if check.quote else []
        if "let" in fields:
            self._read_lets(check, fields["let"], slots)
        name = self._text(fields["name"]) if "name" in fields else None
        check.name = (
            name.text if name else check.quote.text if check.quote else ", ".join(check.lets)
        )
        for item in _rejoined(fields["expect"].items()) if "expect" in fields else []:
            if typed := self._text(_with_colon(item)):
                check.expects.append(typed)
        if count := fields.get("count"):
            if isinstance(count.value, str) and re.fullmatch("[1-9][0-9]{0,8}", count.value):
                check.count = int(count.value)
            else:
                hint = "Say how many times the quote occurs, as in `count: 2`."
                self._fault(count.offset, "The count is not a whole number above 0.", hint)
        for item in fields["unused"].items() if "unused" in fields else []:
            self._read_unused(check, item, slots)
        if "tolerance" in fields and (typed := self._text(fields["tolerance"])):
            text = typed.text.removesuffix("%").strip()
            found = ValueReader(text, decimal_comma=False).number(0, len(text))
            if found and (amount := Fraction(found.literals[0].number.value)) >= 0:
                relative = typed.text.endswith("%")
                check.tolerance = Tolerance(amount / 100**relative, relative, typed.text)
            else:
                hint = "Write a distance such as 0.01, or a share such as 2%."
                self._fault(fields["tolerance"].offset, "The tolerance cannot be read.", hint)
        return check

    def _vet_quote(self, quote: Quote, offset: int) -> None:
        if len(quote.holes) > MAX_SLOTS or len(quote.text) > MAX_QUOTE_LENGTH:
            message = f"The quote has over {MAX_SLOTS} slots or {MAX_QUOTE_LENGTH:,} characters."
            self._fault(offset, message, "Split it into several checks.")
            return
        if not quote.is_anchored():
            hint = "Copy the words around each number from the lesson."
            message = "The quote needs text beside and between its slots"
            self._fault(
                offset, message + ", and around each gap" * (None in quote.holes) + ".", hint
            )
        for index, slot in enumerate(quote.slots):
            self._vet_name(slot, offset, quote.slots[:index])

    def _vet_name(self, name: str, offset: int, taken: list[str]) -> None:
        if not name.isidentifier() or iskeyword(name) or name.startswith("_"):
            hint = "Start with a letter, use letters, digits and _, and avoid Python's keywords."
            self._fault(offset, f"{name} cannot be a name.", hint)
        elif name in taken:
            hint = "Give each its own name. To tie two together, compare them under `expect`."
            self._fault(offset, f"The name {name} is given twice in this check.", hint)

    def _read_lets(self, check: Check, node: Node, slots: list[str]) -> None:
        for group in node.items():
            if not isinstance(group.value, dict):
                hint = "Write one `name: expression` on each line under `let:`."
                self._fault(group.offset, "`let` must map names to expressions.", hint)
                continue
            for spelt, value in group.value.items():
                name = normalize("NFKC", spelt)
                self._vet_name(name, value.key_offset, [name] if name in check.lets else slots)
                if typed := self._text(value, lists=True):
                    check.lets[name] = typed

    def _read_unused(self, check: Check, node: Node, slots: list[str]) -> None:
        typed = self._text(node)
        for name, index in _UNUSED.findall(normalize("NFKC", typed.text)) if typed else []:
            if name in slots:
                check.unused.append((name, tuple(map(int, re.findall(r"\d+", index)))))
            elif check.quote:
                hint = suggest(name, slots, "List only this quote's slots.")
                self._fault(node.offset, f"The quote has no slot named {name}.", hint)

    def _text(self, node: Node, *, lists: bool = False) -> Typed | None:
        text = _as_expression(node) if lists else node.value
        if isinstance(text, str) and text.strip():
            return self._typed(node, text.strip())
        if isinstance(text, str) or node.value is None:
            self._fault(node.offset, "The value is missing.", "Write one here, or delete the line.")
            return None
        cause = "Text is needed here"
        if isinstance(node.value, dict):
            cause += ", but YAML reads keys and values, because of a { or a `: `"
        elif isinstance(node.value, list):
            cause += ", but YAML reads a list"
        self._fault(node.offset, f"{cause}.", QUOTING)
        return None

    def _typed(self, node: Node, text: str) -> Typed:
        source = self._source

        def place(position: int) -> Place:
            start = source.text.find(text[:position], node.offset, node.offset + position + 40)
            return source.place(start + position if position and start >= 0 else node.offset)

        return Typed(text, place)


def _rejoined(items: list[Node]) -> list[Node]:
    """YAML cuts an unquoted `[f(a, b) == c]` at the comma, so join it again."""
    groups: list[list[Node]] = []
    depth = 0
    for item in items:
        if depth <= 0:
            groups.append([])
        groups[-1].append(item)
        text = _as_expression(item) or ""
        depth = max(depth, 0) + text.count("(") - text.count(")")
    return [
        Node(", ".join(_as_expression(part) or "" for part in group), group[0].offset)
        if len(group) > 1
        else group[0]
        for group in groups
    ]


def _with_colon(node: Node) -> Node:
    """YAML takes an unquoted `- f(lambda p: p)` for a key and its value, so join them again."""
    if isinstance(node.value, dict) and len(node.value) == 1:
        [(key, value)] = node.value.items()
        if re.search(r"\blambda\b|[(\[]", key) and isinstance(value.value, str):
            return Node(f"{key}: {value.value}", node.offset)
    return node


def _as_expression(node: Node) -> str | None:
    """YAML takes an unquoted `[first, second]` apart, so put it together again."""
    if not isinstance(node.value, list):
        return node.value if isinstance(node.value, str) else None
    items = [_as_expression(item) for item in node.value]
    return None if None in items else f"[{', '.join(map(str, items))}]"

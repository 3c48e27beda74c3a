"""The YAML of a `figure` or `explorer` block."""

from collections.abc import Callable, Collection
from decimal import Decimal, InvalidOperation
from functools import lru_cache

from lessonpress.base.diagnostics import ContentError, Diagnostic, suggest
from lessonpress.base.yamlfiles import Node, read_yaml
from lessonpress.model.document import Document, Fence
from lessonpress.model.fence_source import FenceSource
from lessonpress.model.figures import ChartStyle, Formatter, Slider
from lessonpress.numeric.arrays import number_of
from lessonpress.numeric.expression_parser import ExpressionError
from lessonpress.numeric.formats import format_number
from lessonpress.numeric.tree import Value
from lessonpress.numeric.value_formats import printed

KINDS = ("matrix", "heatmap", "bars", "curve")
FIGURE_KEYS = (
    *KINDS,
    *("x", "let", "rows", "columns", "x_label", "y_label", "x_scale", "y_scale", "format", "alt"),
)
INPUT_KEYS = ("label", "unit", "values", "from", "to", "step", "start")
OUTPUT_KEYS = ("label", "value", "format", "unit")
MAX_INPUTS = 4
MAX_COMBINATIONS = 2000
Keys = dict[str, Node]
Evaluate = Callable[[str, int, dict[str, Value]], Value]
"""Takes an expression, the offset whose names it sees, and names that replace those."""


class Block:
    def __init__(
        self, document: Document, fence: Fence, evaluate: Evaluate, decimal_comma: bool
    ) -> None:
        self._evaluate, self._comma, self._start = evaluate, decimal_comma, fence.start
        self._source = FenceSource(document, fence)
        self.is_explorer = fence.language == "explorer"
        self.root = read_yaml(self._source)
        more = ("inputs", "outputs") if self.is_explorer else ()
        self.keys = self.mapping(self.root, (*FIGURE_KEYS, *more))

    def fault(self, offset: int, message: str, hint: str) -> ContentError:
        return ContentError(Diagnostic("figure-invalid", self._source.place(offset), message, hint))

    def too_large(self, offset: int, message: str) -> ContentError:
        place, hint = self._source.place(offset), "Draw a slice, or use fewer steps."
        return ContentError(Diagnostic("figure-too-large", place, message, hint))

    def mapping(self, node: Node | None, known: Collection[str] = ()) -> Keys:
        if node is None:
            return {}
        if not isinstance(node.value, dict):
            raise self.fault(node.offset, "Keys and values are needed here.", "Write `key: value`.")
        for key, value in node.value.items():
            if known and key not in known:
                hint = suggest(key, known, f"The keys are {', '.join(known)}.")
                if key in ("caption", "title"):
                    hint = "Write a paragraph that starts with `Figure:` below the block."
                elif value.value is None:
                    hint = "Between { and }, put quotes around a value that has a comma."
                raise self.fault(value.key_offset, f"The key {key} is not known here.", hint)
        return node.value

    def text(self, node: Node | None) -> str:
        if node is None or node.value is None:
            return ""
        if not isinstance(node.value, str):
            raise self.fault(node.offset, "Text is needed here.", "Put quotes around it.")
        return node.value

    def expression(self, node: Node) -> str:
        """YAML has already taken `[a, b]` apart."""
        if isinstance(node.value, list):
            return f"[{', '.join(map(self.expression, node.value))}]"
        if not (text := self.text(node)):
            raise self.fault(node.key_offset, "An expression is missing.", "Write one here.")
        return text

    def evaluate(self, node: Node, names: dict[str, Value]) -> Value:
        return number_of(self.quantity(node, names))

    def quantity(self, node: Node, names: dict[str, Value]) -> Value:
        """With its units, so that a `let` keeps them."""
        try:
            return self._evaluate(self.expression(node), self._start, names)
        except ContentError as error:
            fault = error.diagnostics[0]
            place = self._source.place(node.offset)
            raise ContentError(Diagnostic(fault.code, place, fault.message, fault.hint)) from None

    def shown(self, value: Value, spec: Node | None) -> str:
        if isinstance(value, float) and abs(value) == float("inf"):
            return "∞" if value > 0 else "−∞"
        if isinstance(value, float) and not spec:
            digits = min(12, max(3, len(f"{abs(value):.0f}")))
            text = format_number(float(f"{value:.12g}"), digits=digits, decimal_comma=self._comma)
        else:
            try:
                text = printed(value, self.text(spec), decimal_comma=self._comma)
            except ExpressionError as error:
                offset = (spec or self.root).offset
                raise self.fault(offset, f"The format {error}.", error.hint) from None
        return text if isinstance(value, str) else text.replace("-", "−")

    def exact(self, value: float) -> str:
        return format_number(value, decimal_comma=self._comma).replace("-", "−")

    def to_places(self, places: int) -> Formatter:
        spec = Node(f",.{places}f", 0)
        return lru_cache(4096)(lambda value: self.shown(value, spec))

    def style(self) -> ChartStyle:
        keys = self.keys
        kinds = [kind for kind in KINDS if kind in keys]
        if len(kinds) > 1 or not (kinds or keys.get("outputs", Node(None, 0)).value):
            message = "A block draws one of matrix, heatmap, bars and curve."
            raise self.fault(0, message, "Give exactly one of these keys, with an expression.")
        for key in ("x", "x_scale", "y_scale"):
            if key in keys and kinds != ["curve"]:
                raise self.fault(keys[key].key_offset, f"Only a curve has {key}.", "Remove it.")
        number: Formatter = lru_cache(4096)(lambda value: self.shown(value, keys.get("format")))
        labels = [self.text(keys.get(key)) for key in ("x_label", "y_label")]
        logs = [self._is_log(keys.get(key)) for key in ("x_scale", "y_scale")]
        return ChartStyle(
            next(iter(kinds), ""),
            number,
            lru_cache(256)(self.exact),
            labels[0],
            labels[1],
            logs[0],
            logs[1],
            self.text(keys.get("alt")),
        )

    def _is_log(self, node: Node | None) -> bool:
        if node and self.text(node) not in ("linear", "log"):
            raise self.fault(node.offset, "This scale is not known.", "Write linear or log.")
        return self.text(node) == "log"

    def outputs(self) -> list[Keys]:
        nodes = self.keys["outputs"].items() if "outputs" in self.keys else []
        outputs = [self.mapping(node, OUTPUT_KEYS) for node in nodes]
        for node, output in zip(nodes, outputs, strict=True):
            if "value" not in output:
                raise self.fault(node.offset, "This output has no value.", "Add `value: …`.")
        return outputs

    def sliders(self) -> list[Slider]:
        inputs = self.mapping(self.keys.get("inputs"))
        if self.is_explorer and not 0 < len(inputs) <= MAX_INPUTS:
            message = f"An explorer needs from 1 to {MAX_INPUTS} inputs."
            raise self.fault(0, message, "List them under `inputs:`, each with its values.")
        return [self._slider(name, node) for name, node in inputs.items()]

    def _slider(self, name: str, node: Node) -> Slider:
        keys = {"values": node} if isinstance(node.value, list) else self.mapping(node, INPUT_KEYS)
        if not name.isidentifier():
            message = f"Expressions cannot use the name {name}."
            raise self.fault(
                node.key_offset, message, "Use letters, digits and _, and add a label."
            )
        grid = self._grid(keys, node)
        start = self._number(keys["start"]) if "start" in keys else grid[0]
        if start not in grid:
            message = f"The start of {name} is not among its values."
            raise self.fault(keys["start"].offset, message, "Choose one of them.")
        values = [int(value) if value == int(value) else float(value) for value in grid]
        shown = [f"{self.exact(value)} {self.text(keys.get('unit'))}".strip() for value in values]
        return Slider(name, self.text(keys.get("label")) or name, values, shown, grid.index(start))

    def _grid(self, keys: Keys, node: Node) -> list[Decimal]:
        grid = []
        if "values" in keys:
            grid = [self._number(item) for item in keys["values"].items()]
        elif "from" in keys and "to" in keys:
            low, high = self._number(keys["from"]), self._number(keys["to"])
            step = self._number(keys["step"]) if "step" in keys else Decimal(1)
            count = int((high - low) / step) + 1 if step else 0
            if count > MAX_COMBINATIONS:
                message = f"This input has more than {MAX_COMBINATIONS:,} values."
                raise self.too_large(node.key_offset, message)
            grid = [low + index * step for index in range(count)]
        if len(grid) < 2:
            hint = "Give a list as `values`, or `from`, `to` and `step`."
            raise self.fault(node.key_offset, "An input needs two values or more.", hint)
        return grid

    def _number(self, node: Node) -> Decimal:
        try:
            number = Decimal(self.text(node))
        except InvalidOperation:
            number = Decimal("NaN")
        # In `[1,000, 2,000]`, YAML sees a value 000.
        if not number.is_finite() or abs(number.adjusted()) > 100 or self.text(node)[:2] == "00":
            hint = "Write digits with no separators, such as 32000, 0.5 or 1e-3."
            raise self.fault(node.offset, "A number is needed here.", hint)
        return number

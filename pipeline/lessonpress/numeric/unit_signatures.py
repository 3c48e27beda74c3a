"""What the functions that work on plain numbers do with quantities that have units."""

from collections.abc import Mapping
from functools import reduce

from lessonpress.numeric.conversion import conversion
from lessonpress.numeric.operations import UnitError, call, scaled, unitless
from lessonpress.numeric.readings import Reading
from lessonpress.numeric.tree import Quantity, Value
from lessonpress.numeric.units import Unit, Units, multiply

BYTE, BIT = ({Unit(name, "information"): 1} for name in ("byte", "bit"))
SECOND = {Unit("second", "time"): 1}
_FLOP = {Unit("flop", "count"): 1}
_BYTES_A_SECOND = multiply(BYTE, SECOND, -1)


def _per(units: Units, above: Units) -> list[Units]:
    """With the counted thing as a unit, or as a noun: `GFLOP/s`, or `operations a second`."""
    return [multiply({}, units, -1), multiply(above, units, -1)]


SIGNATURES: dict[str, tuple[dict[str, list[Units]], Units]] = {
    "tensor_bytes": ({"shape": [], "bytes_per_value": [BYTE]}, BYTE),
    "table_bytes": ({"rows": [], "width": [], "bytes_per_value": [BYTE]}, BYTE),
    "quantized_bytes": ({"values": [], "bits": [BIT], "group": [], "scale_bytes": [BYTE]}, BYTE),
    "kv_cache_bytes": (
        {"tokens": [], "layers": [], "heads": [], "head_width": [], "bytes_per_value": [BYTE]},
        BYTE,
    ),
    "bandwidth": ({"bus_bits": [BIT], "transfers_per_second": _per(SECOND, BIT)}, _BYTES_A_SECOND),
    "transfer_seconds": (
        {"size": [BYTE], "bytes_per_second": [_BYTES_A_SECOND], "latency": [SECOND]},
        SECOND,
    ),
    "roofline": (
        {
            "flops_per_byte": _per(BYTE, _FLOP),
            "peak_flops": _per(SECOND, _FLOP),
            "bytes_per_second": [_BYTES_A_SECOND],
        },
        multiply({}, SECOND, -1),
    ),
}
"""Each parameter with the units that it may be taken in, and the units of the result."""
_IGNORE_UNITS = frozenset(
    ["len", "shape", "size", "ndim", "argmin", "argmax", "argsort", "count_nonzero", "sign"]
)
_KEEP_UNITS = frozenset(
    ["cumsum", "sort", "diff", "flip", "unique", "reshape", "ravel", "repeat", "array", "float"]
)
_MULTIPLY_UNITS = frozenset(["dot", "matmul", "outer"])


def call_with_units(
    name: str, keywords: Mapping[str, Quantity], reading: Reading, *arguments: Quantity
) -> Quantity:
    """A built-in function. Given no unit at all, it gives none."""
    if name in SIGNATURES and any(q.units for q in (*arguments, *keywords.values())):
        parameters, units = SIGNATURES[name]
        given = [*zip(parameters, arguments, strict=False), *keywords.items()]
        if len(dict(given)) < len(arguments) + len(keywords):
            raise TypeError(f"its parameters are {', '.join(parameters)}")
        named = {word: _taken_in(parameters.get(word, []), word, q, reading) for word, q in given}
        if name == "roofline" and any(_FLOP.keys() <= _bare(q.units) for _, q in given):
            units = multiply(units, _FLOP)
        return Quantity(call(name, named, reading).value, units)
    named = {word: unitless(quantity, reading) for word, quantity in keywords.items()}
    if not (name in _IGNORE_UNITS or name in _KEEP_UNITS or name in _MULTIPLY_UNITS):
        return call(name, named, reading, *arguments)
    value = call(name, named, reading, *(Quantity(q.value) for q in arguments)).value
    counted = [] if name in _IGNORE_UNITS else arguments[: 1 if name in _KEEP_UNITS else 2]
    return Quantity(value, reduce(multiply, (q.units for q in counted), Units()))


def _bare(units: Units) -> set[Unit]:
    return {Unit(unit.name, unit.kind) for unit in units}


def _taken_in(choices: list[Units], word: str, quantity: Quantity, reading: Reading) -> Value:
    if not (choices and quantity.units):
        return unitless(quantity, reading)
    for units in choices:
        if factor := conversion(quantity.units, units, binary=reading.binary):
            return scaled(quantity.value, factor)
    raise UnitError(f"the unit given for {word} measures something else")

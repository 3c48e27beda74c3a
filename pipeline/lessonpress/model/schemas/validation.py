"""Validation against the files in schemas/. No `$ref` is ever fetched."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any

import jsonschema_rs

from lessonpress.base.diagnostics import Diagnostic, nearest
from lessonpress.base.jsonfiles import JsonPlaces
from lessonpress.base.resources import SCHEMAS

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

MAX_FAULTS_PER_FILE = 50
HINT = "Restore the file from its publisher. The format is described in schemas/{}.schema.json."
TYPE_NAMES = {
    "string": "text",
    "integer": "a whole number",
    "array": "a list",
    "object": "an object",
}


@cache
def load_schema(name: str) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads((SCHEMAS / f"{name}.schema.json").read_bytes())
    return schema


def _no_retrieval(uri: str) -> Any:
    raise LookupError(f"{uri} is outside the schema")


@cache
def _quick_validator(name: str) -> jsonschema_rs.Draft202012Validator:
    return jsonschema_rs.Draft202012Validator(
        load_schema(name),
        validate_formats=True,
        # jsonschema would load a grammar for a second to test this format.
        formats={"iri": _is_iri},
        retriever=_no_retrieval,
    )


def _is_iri(value: object) -> bool:
    return not isinstance(value, str) or _iri_validator().is_valid(value)


@cache
def _iri_validator() -> jsonschema_rs.Draft202012Validator:
    return jsonschema_rs.Draft202012Validator({"format": "iri"}, validate_formats=True)


@cache
def _explaining_validator(name: str) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator, FormatChecker
    from referencing import Registry

    formats = FormatChecker(["date"])
    formats.checks("iri")(_is_iri)
    return Draft202012Validator(load_schema(name), format_checker=formats, registry=Registry())


def schema_faults(name: str, value: Any, places: JsonPlaces) -> list[Diagnostic]:
    """jsonschema-rs passes valid input in microseconds; jsonschema explains the rest."""
    quick = _quick_validator(name)
    if quick.is_valid(value):
        return []
    errors = islice(_explaining_validator(name).iter_errors(value), MAX_FAULTS_PER_FILE)
    faults = [fault for error in errors for fault in _explain(name, error, places)]
    # Python's `$` lets a final line end through, so the two can differ. The stricter one counts.
    return list({fault.place: fault for fault in faults}.values()) or [
        Diagnostic("schema-invalid", places.of(*e.instance_path), e.message, HINT.format(name))
        for e in islice(quick.iter_errors(value), 1)
    ]


def _explain(name: str, error: "ValidationError", places: JsonPlaces) -> Iterator[Diagnostic]:
    path, hint = list(error.absolute_path), HINT.format(name)
    instance: Any = error.instance
    if error.validator == "required":
        required: Any = error.validator_value
        for key in (key for key in required if key not in instance):
            misspelt = nearest(key, set(instance) - set(required))
            advice = f"Is {misspelt} meant to be {key}?" if misspelt else hint
            message = f"The field {key} is missing."
            yield Diagnostic("field-missing", places.of(*path, key), message, advice)
        return
    # In `anyOf: [X, null]`, it is X that says what was wanted.
    error = error.context[0] if error.context else error
    field = "/".join(map(str, path)) or "The file"
    code, expected = "schema-invalid", _wanted(str(error.validator), error.validator_value)
    if error.validator == "format" and error.validator_value == "date":
        code = "date-invalid"
    found = json.dumps(instance, ensure_ascii=False)
    found = found if len(found) <= 80 else found[:79] + "…"
    message = f"{field} must be {expected}."
    yield Diagnostic(code, places.of(*path), message, hint, expected=expected, found=found)


def _wanted(keyword: str, value: Any) -> str:
    match keyword, value:
        case "type", str():
            return TYPE_NAMES.get(value, value)
        case "format", "date":
            return "a day of the calendar, written YYYY-MM-DD"
        case "format", "iri":
            return "a URL"
        case "pattern", _:
            return f"text that matches {value}"
        case "const", _:
            return json.dumps(value)
        case "minLength", 1:
            return "text that is not empty"
    return f"a value with {keyword} {json.dumps(value)}"

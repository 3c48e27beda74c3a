"""Validation against the files in schemas/. No `$ref` is ever fetched."""

import json
from functools import cache, reduce
from itertools import islice
from operator import getitem
from typing import Any

from jsonschema_rs import Draft202012Validator, ValidationError, ValidationErrorKind

from lessonpress.base.diagnostics import Diagnostic, nearest
from lessonpress.base.jsonfiles import JsonPlaces
from lessonpress.base.resources import SCHEMAS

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
def _validator(name: str) -> Draft202012Validator:
    return Draft202012Validator(load_schema(name), validate_formats=True, retriever=_no_retrieval)


def schema_faults(name: str, value: Any, places: JsonPlaces) -> list[Diagnostic]:
    errors = islice(_validator(name).iter_errors(value), MAX_FAULTS_PER_FILE)
    faults = (_explain(name, error, places) for error in errors)
    return list({fault.place: fault for fault in faults}.values())


def _explain(name: str, error: ValidationError, places: JsonPlaces) -> Diagnostic:
    path, hint = error.instance_path, HINT.format(name)
    instance: Any = error.instance
    if isinstance(error.kind, ValidationErrorKind.Required):
        key, fields = error.kind.property, _schema_at(name, error)
        if misspelt := nearest(key, set(instance) - set(fields)):
            hint = f"Is {misspelt} meant to be {key}?"
        message = f"The field {key} is missing."
        return Diagnostic("field-missing", places.of(*path, key), message, hint)
    # In `anyOf: [X, null]`, it is X that says what was wanted.
    error = error.kind.context[0][0] if isinstance(error.kind, ValidationErrorKind.AnyOf) else error
    rule = str(error.schema_path[-1]), _schema_at(name, error)
    code, expected = (
        "date-invalid" if rule == ("format", "date") else "schema-invalid",
        _wanted(*rule),
    )
    found = json.dumps(instance, ensure_ascii=False)
    found = found if len(found) <= 80 else found[:79] + "…"
    message = f"{'/'.join(map(str, path)) or 'The file'} must be {expected}."
    return Diagnostic(code, places.of(*path), message, hint, expected=expected, found=found)


def _schema_at(name: str, error: ValidationError) -> Any:
    """The value of the keyword that failed."""
    return reduce(getitem, error.schema_path, load_schema(name))  # type: ignore[arg-type]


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

import json

import pytest
from jsonschema import Draft202012Validator

from lessonpress.base.resources import SCHEMAS
from lessonpress.model.record import Record
from lessonpress.model.schemas.generate import schema_files
from lessonpress.model.schemas.validation import load_schema


def test_schemas_match_the_models():
    """On a failure, run: python -m lessonpress.model.schemas.generate"""
    assert {file.name: file.read_bytes() for file in SCHEMAS.iterdir()} == schema_files()


@pytest.mark.parametrize("name", schema_files())
def test_each_schema_is_valid_and_refers_to_nothing_remote(name):
    text = (SCHEMAS / name).read_text("utf-8")
    Draft202012Validator.check_schema(json.loads(text))
    assert text.count('"$ref"') == text.count('"$ref": "#/')


def test_every_field_of_a_record_is_described():
    schema = json.loads((SCHEMAS / "record.schema.json").read_text("utf-8"))
    for model in (schema, *schema["$defs"].values()):
        assert all(field.get("description") for field in model["properties"].values())


def test_the_typed_record_has_the_fields_of_the_schema_in_its_order():
    assert list(Record.__struct_encode_fields__) == list(load_schema("record")["properties"])

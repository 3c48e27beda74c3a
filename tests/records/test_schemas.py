import json

import pytest
from jsonschema import Draft202012Validator

import lessonpress
from lessonpress.base.resources import SCHEMAS
from lessonpress.model import addresses
from lessonpress.model.record import Citation, Record, Section
from lessonpress.model.schemas.validation import load_schema


def without_prose(schema):
    if not isinstance(schema, dict):
        return schema
    return {
        key: without_prose(value)
        for key, value in schema.items()
        if not (key in ("$schema", "description") and isinstance(value, str))
    }


def test_the_public_record_takes_what_the_schema_takes():
    model = lessonpress.Record.model_json_schema()
    assert without_prose(model) == without_prose(load_schema("record"))


def test_a_catalogue_and_its_pages_list_lessons_alike():
    whole, page = (load_schema(name)["$defs"] for name in ("catalogue", "catalogue-page"))
    assert whole["Listing"] == page["Listing"]


def test_every_schema_has_the_same_rule_for_names():
    listing = load_schema("catalogue")["$defs"]["Listing"]["properties"]
    front = load_schema("front-matter")["properties"]
    rules = [load_schema(name)["properties"]["id"] for name in ("record", "lesson-data")]
    rules += [rule for key in ("id", "slug") for rule in (listing[key], front[key]["anyOf"][0])]
    assert {(rule["pattern"], rule["maxLength"]) for rule in rules} == {
        (addresses.NAME_PATTERN, addresses.MAX_NAME_BYTES)
    }


@pytest.mark.parametrize("name", sorted(file.name for file in SCHEMAS.iterdir()))
def test_each_schema_is_valid_and_refers_to_nothing_remote(name):
    text = (SCHEMAS / name).read_text("utf-8")
    Draft202012Validator.check_schema(json.loads(text))
    assert text.count('"$ref"') == text.count('"$ref": "#/')


def test_every_field_of_a_record_is_described():
    schema = json.loads((SCHEMAS / "record.schema.json").read_text("utf-8"))
    for model in (schema, *schema["$defs"].values()):
        assert all(field.get("description") for field in model["properties"].values())


def test_the_typed_record_has_the_fields_of_the_schema_in_its_order():
    schema = load_schema("record")
    parts = schema["$defs"] | {"Record": schema}
    for struct in (Record, Section, Citation):
        assert list(struct.__struct_encode_fields__) == list(parts[struct.__name__]["properties"])

"""Generate schemas/ from the models: python -m lessonpress.model.schemas.generate"""

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from lessonpress.base.encoding import json_bytes
from lessonpress.base.resources import SCHEMAS
from lessonpress.model.schemas.check_file import CheckFile
from lessonpress.model.schemas.endpoints import Catalogue, CataloguePage, LessonData, Manifest
from lessonpress.model.schemas.record import FrontMatter, Record

MODELS: dict[str, type[BaseModel]] = {
    "record": Record,
    "front-matter": FrontMatter,
    "checks": CheckFile,
    "catalogue": Catalogue,
    "catalogue-page": CataloguePage,
    "lesson-data": LessonData,
    "manifest": Manifest,
}


def schema_files() -> dict[str, bytes]:
    return {
        f"{name}.schema.json": json_bytes(
            {"$schema": GenerateJsonSchema.schema_dialect, **model.model_json_schema()}
        )
        for name, model in MODELS.items()
    }


if __name__ == "__main__":
    for file_name, data in schema_files().items():
        (SCHEMAS / file_name).write_bytes(data)

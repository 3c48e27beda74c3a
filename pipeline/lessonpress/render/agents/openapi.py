"""The OpenAPI 3.1 description of the static endpoints."""

import re
from typing import Any

from lessonpress.base.encoding import json_bytes
from lessonpress.base.messages import message
from lessonpress.model import addresses
from lessonpress.model.settings import Settings

JSON, MARKDOWN, TEXT = "application/json", "text/markdown", "text/plain"

# Site path, operation, summary, media type, and the name of the schema.
ENDPOINTS: tuple[tuple[str, str, str, str, str | None], ...] = (
    (addresses.CATALOGUE, "getCatalogue", "Every lesson with its hashes", JSON, "catalogue"),
    ("agents/index/{page}.json", "getCataloguePage", "Part of a long catalogue", JSON,
     "catalogue-page"),
    (addresses.record_file("{id}"), "getRecord", "A lesson's record", JSON, "record"),
    (addresses.markdown_file("{id}"), "getMarkdown", "Exactly the record's content", MARKDOWN,
     None),
    ("lesson-data/{artifact}.json", "getLessonData",
     "A lesson's equations, symbols, quiz and claims", JSON, "lesson-data"),
    (addresses.MANIFEST, "getManifest", "The length and SHA-256 of every other file", JSON,
     "manifest"),
    (addresses.SIGNATURE, "getSignature", "The manifest's Ed25519 signature, if it is signed",
     "application/octet-stream", None),
    (addresses.LLMS, "getGuide", "The lessons by topic, in the format of llmstxt.org", TEXT, None),
    (addresses.LLMS_FULL, "getFullText", "All lessons, or the files that hold them", TEXT, None),
    ("agents/full/{part}.txt", "getFullTextPart", "A topic of a long course", TEXT, None),
    ("schemas/{name}.schema.json", "getSchema", "A JSON Schema (2020-12)", JSON, None),
)  # fmt: skip
PARAMETERS = {
    "id": "A lesson's id, from the catalogue.",
    "page": "From a page's url in the catalogue.",
    "artifact": "From a lesson's artifactUrl in the catalogue.",
    "part": "From a link in llms-full.txt.",
    "name": "Such as record or catalogue.",
}


def openapi_bytes(settings: Settings) -> bytes:
    return json_bytes(
        {
            "openapi": "3.1.0",
            "info": {
                "title": settings.site_name or message("course.untitled"),
                "description": "Static files that need no key. Start at the catalogue.",
                "version": "1",
            },
            "servers": [{"url": settings.site_url.rstrip("/") or ".."}],
            "paths": {f"/{row[0]}": {"get": _operation(*row)} for row in ENDPOINTS},
        }
    )


def _operation(
    path: str, name: str, summary: str, media_type: str, schema: str | None
) -> dict[str, Any]:
    body = {"schema": {"$ref": f"../schemas/{schema}.schema.json"}} if schema else {}
    return {
        "operationId": name,
        "summary": summary,
        "parameters": [
            {
                "name": parameter,
                "in": "path",
                "required": True,
                "description": PARAMETERS[parameter],
                "schema": {"type": "string"},
            }
            for parameter in re.findall(r"\{(\w+)\}", path)
        ],
        "responses": {
            "200": {"description": summary, "content": {media_type: body}},
            "404": {"description": "The site has no such file"},
        },
    }

"""lesson-data/: a lesson's equations, symbols, quiz and claims, in a file named by its hash."""

from typing import Any

from lessonpress.base.encoding import json_bytes
from lessonpress.model.lesson import Lesson


def artifact_bytes(lesson: Lesson, structure: dict[str, Any]) -> bytes:
    """`structure` holds the equations, symbols and quiz that the page found."""
    offset = lesson.offset_in_content
    claims = [
        {
            "kind": claim.kind,
            "name": claim.name,
            "status": claim.status,
            "text": claim.text,
            "start": offset(claim.span[0]),
            "end": offset(claim.span[1]),
            "detail": claim.detail,
            "waiver": claim.waiver,
        }
        for claim in lesson.examples.claims
    ]
    return json_bytes(
        {
            "schemaVersion": 1,
            "id": lesson.record["id"],
            "contentHash": lesson.record["contentHash"],
            "objective": lesson.front.get("objective"),
            "prerequisites": lesson.front.get("prerequisites", []),
            **structure,
            "claims": claims,
        }
    )

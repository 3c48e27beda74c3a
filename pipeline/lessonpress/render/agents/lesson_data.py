"""lesson-data/: a lesson's equations, symbols, quiz and claims, in a file named by its hash."""

from lessonpress.base.encoding import json_bytes
from lessonpress.model.lesson import Lesson
from lessonpress.render.agents.lesson_structure import structure_of


def artifact_bytes(lesson: Lesson) -> bytes:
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
        for claim in lesson.claims
    ]
    return json_bytes(
        {
            "schemaVersion": 1,
            "id": lesson.record.id,
            "contentHash": lesson.record.content_hash,
            "objective": lesson.front.objective,
            "prerequisites": lesson.front.prerequisites,
            **structure_of(lesson),
            "claims": claims,
        }
    )

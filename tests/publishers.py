"""A small built course, and records as another publisher would write them."""

import json
import shutil
from hashlib import sha256

import pytest

from lessonpress.model.manifest import manifest_bytes
from projects import Project

TABLES = """\
---
description: How much memory a table takes.
objective: Size a table.
topic: Memory
version: 1.2.0
revisionDate: 2026-03-01
aliases: [sizes]
---

# Tables of 𝔼 and 🙂

Read [caches](caches.md) next.

## Storage

A table of 𝔼 takes 1,000 × 8 × 2 = 16,000 bytes.

## Lookup

An identifier selects a row. 查找表格。

$$
y = W_i
$$ {#eq:row}

| Symbol | Meaning | Unit |
|---|---|---|
| $i$ | The identifier | none |

**Quiz:** What does it select?

- [x] A row
  > Yes.
- [ ] A column
"""
CACHES = """\
---
description: Why recent lines stay near.
topic: Memory
prerequisites: [tables]
---

# Caches

## Eviction

The oldest line is evicted, whatever table it came from.
"""


def foreign_record(text="Some text.", *, lesson_id="guest", citations=(), utf16=False, **fields):
    """Written without Lessonpress. Its recordHash follows no known scheme."""
    head, tail = "# Guest 🙂\n\n", f"## More\n\n{text}"
    content = head + tail

    def length(part):
        return len(part.encode("utf-16-le")) // 2 if utf16 else len(part)

    home = "https://publisher.example/"
    nulls = "publishedDate revisionDate author topic series license rightsUrl evidenceScope"
    return {
        "schemaVersion": 1,
        "id": lesson_id,
        "title": "Guest",
        "category": "learning",
        "format": "Lesson",
        "description": "From elsewhere.",
        "canonicalUrl": f"{home}learn/{lesson_id}/",
        **dict.fromkeys([*nulls.split(), "artifactUrl", "interactiveUrl"]),
        "version": "1.10",
        "status": "Published",
        "contentCoverage": "published-lesson",
        **{key: [] for key in ("related", "supersedes", "supersededBy")},
        "contentHash": sha256(content.encode()).hexdigest(),
        "contentLength": length(content),
        "jsonUrl": f"{home}{lesson_id}.json",
        "markdownUrl": f"{home}{lesson_id}.md",
        "sections": [
            {"id": "section-1", "title": "Guest 🙂", "start": 0, "end": length(head)},
            {"id": "section-2", "title": "More", "start": length(head), "end": length(content)},
        ],
        "citations": [{"title": title, "url": url} for title, url in citations],
        "recordHash": sha256(b"private recipe" + content.encode()).hexdigest(),
        "contentFormat": "text/markdown",
        "content": content,
        **fields,
    }


def as_bytes(value):
    return json.dumps(value, indent=1).encode()


_BUILT = []


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """Built once, for every folder of tests. Tests that change it use `copy`."""
    if not _BUILT:
        project = Project(tmp_path_factory.mktemp("course"))
        project.write("content/index.md", "# Home\n")
        project.write("content/.well-known/about.txt", "A course.\n")
        project.lesson("tables", TABLES)
        project.lesson("caches", CACHES)
        project.lesson("unready", "---\ndraft: true\n---\n# Unready\n")
        guest = foreign_record(
            "See [next](../next/).", citations=[("next", "../next/")], utf16=True
        )
        project.lesson("visitor.json", as_bytes(guest))
        project.build()
        _BUILT.append(project)
    return _BUILT[0]


@pytest.fixture
def copy(course, tmp_path):
    return copy_of(course, tmp_path / "copy")


def copy_of(project, folder):
    shutil.copytree(project.root, folder)
    return Project(folder)


def rewrite_manifest(site):
    """As someone would who changed files and then made the manifest fit."""
    files = {f.relative_to(site).as_posix(): f.read_bytes() for f in site.rglob("*") if f.is_file()}
    del files["manifest.json"]
    stamps = {path: (len(data), sha256(data).hexdigest()) for path, data in files.items()}
    (site / "manifest.json").write_bytes(manifest_bytes(stamps))


def edit_json(file, change):
    value = json.loads(file.read_bytes())
    change(value)
    file.write_bytes(as_bytes(value))

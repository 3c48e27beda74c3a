import json
import re
from hashlib import sha256

import jsonschema
import openapi_spec_validator
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from lessonpress.adapters.remote.releases import open_release
from lessonpress.adapters.remote.sites import open_site
from lessonpress.base.resources import SCHEMAS
from lessonpress.model.config_file import load_settings
from lessonpress.model.course import Course
from lessonpress.model.manifest import listed_files, manifest_bytes
from lessonpress.model.schemas.validation import load_schema
from lessonpress.publish.project import check_project
from lessonpress.render.agents.endpoints import course_files
from projects import SITE_URL


def validate(files, schema_name, path):
    schema = json.loads(files[f"schemas/{schema_name}.schema.json"])
    jsonschema.validate(json.loads(files[path]), schema, format_checker=jsonschema.FormatChecker())


def closed(schema):
    """The schema, but refusing the fields that it does not name."""
    shut = {"additionalProperties": False}
    return schema | shut | {"$defs": {name: part | shut for name, part in schema["$defs"].items()}}


def links_in(data):
    tokens = MarkdownIt().parse(data.decode())
    children = [child for token in tokens for child in token.children or ()]
    return [child.attrs["href"] for child in children if child.type == "link_open"]


def site_path(url):
    assert url.startswith(SITE_URL)
    return url.removeprefix(SITE_URL)


@pytest.fixture(scope="module")
def many(course):
    """Makes the course's files for any number of copies of one real lesson."""
    settings = load_settings(course.root / "mkdocs.yml")
    model = next(s for s in check_project(settings).summaries if s.entry.id == "tables")

    def files(numbers, size=10, **fields):
        summaries = {}
        for n in numbers:
            names = dict.fromkeys(("path", "docs_path", "slug", "id"), f"lesson-{n}")
            entry = replace(model.entry, **names | {"topic": f"Part {n // 400}"} | fields)
            summaries[entry.path] = replace(model, entry=entry)
        ordered = Course(settings, [summary.entry for summary in summaries.values()])
        in_order = [summaries[entry.path] for entry in ordered.lessons]
        return dict(course_files(ordered, in_order, lambda e: f"<{e.id}>".encode().ljust(size)))

    return files


def test_the_schemas_are_published_as_they_are(course):
    published = {p[8:]: data for p, data in course.files().items() if p.startswith("schemas/")}
    assert published == {file.name: file.read_bytes() for file in SCHEMAS.iterdir()}
    for data in published.values():
        jsonschema.Draft202012Validator.check_schema(json.loads(data))


def test_every_endpoint_is_described_and_fits_its_schema(course):
    files = course.files()
    description = json.loads(files["agents/openapi.json"])
    openapi_spec_validator.validate(description, (course.site / "agents/openapi.json").as_uri())
    assert description["servers"] == [{"url": SITE_URL.rstrip("/")}]
    described, schemas_used = {"agents/openapi.json"}, set()
    for template, item in description["paths"].items():
        [body] = item["get"]["responses"]["200"]["content"].values()
        for path in filter(re.compile(re.sub(r"\{\w+\}", "[^/]+", template[1:])).fullmatch, files):
            described.add(path)
            if "schema" in body:
                name = re.fullmatch(r"\.\./schemas/(.+)\.schema\.json", body["schema"]["$ref"])[1]
                validate(files, name, path)
                schemas_used.add(name)
    assert schemas_used == {"catalogue", "record", "lesson-data", "manifest"}
    assert {p for p in files if p.startswith(("agents/", "lesson-data/", "schemas/"))} <= described


def test_no_field_that_we_publish_is_left_out_of_its_schema(course):
    files = course.files()
    [data_path] = (path for path in files if path.startswith("lesson-data/tables-"))
    for name, path in (
        ("catalogue", "agents/index.json"),
        ("manifest", "manifest.json"),
        ("record", "agents/publications/tables.json"),
        ("lesson-data", data_path),
    ):
        jsonschema.validate(json.loads(files[path]), closed(load_schema(name)))
    data = json.loads(files[data_path])
    assert all(data[key] for key in ("equations", "symbols", "quiz", "claims"))


def test_the_catalogue_leads_to_files_with_its_hashes(course):
    files = course.files()
    lessons = json.loads(files["agents/index.json"])["lessons"]
    assert [(x["id"], x["prerequisites"], x["hashScheme"]) for x in lessons] == [
        ("tables", [], "sha256-jcs"),
        ("caches", ["tables"], "sha256-jcs"),
        ("guest", [], None),
    ]
    for lesson in lessons:
        assert sha256(files[site_path(lesson["markdownUrl"])]).hexdigest() == lesson["contentHash"]
        assert json.loads(files[site_path(lesson["jsonUrl"])])["recordHash"] == lesson["recordHash"]
        assert site_path(lesson["artifactUrl"]) in files
        assert site_path(lesson["pageUrl"]) + "index.html" in files


def test_a_long_catalogue_is_paged_and_a_new_lesson_changes_one_page(many, tmp_path):
    files = many(range(1, 1500))
    pages = json.loads(files["agents/index.json"])["pages"]
    validate(files, "catalogue", "agents/index.json")
    validate(files, "catalogue-page", site_path(pages[0]["url"]))
    assert max(page["lessonCount"] for page in pages) <= 500

    for path, data in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(data)
    manifest = manifest_bytes({p: (len(d), sha256(d).hexdigest()) for p, d in files.items()})
    lessons = open_release(open_site(str(tmp_path)), manifest).catalogue().lessons
    assert [lesson["id"] for lesson in lessons] == [f"lesson-{n}" for n in range(1, 1500)]

    later = json.loads(many(range(1500))["agents/index.json"])["pages"]
    assert len(pages) > 3
    assert len([page for page in later if page not in pages]) == 1


def test_llms_txt_has_the_shape_of_its_format_and_no_dead_link(course):
    files = course.files()
    tokens = MarkdownIt().parse(files["llms.txt"].decode())
    blocks = [token.tag for token in tokens if token.nesting == 1 and token.level == 0]
    assert blocks == ["h1", "p", *["h2", "ul"] * 3]
    paths = [site_path(url) for url in links_in(files["llms.txt"])]
    assert paths[:3] == [f"agents/publications/{n}.md" for n in ("tables", "caches", "guest")]
    assert set(paths) <= set(files)


def test_a_title_stays_text_in_llms_txt(many):
    title = "a](https://b.example/)\n## <i>*c*"
    html = MarkdownIt().render(many([1], title=title, description=title)["llms.txt"].decode())
    assert html.count("a](https://b.example/) ## &lt;i&gt;*c*") == 2


def test_links_in_the_full_text_are_absolute(course):
    text = course.files()["llms-full.txt"]
    assert links_in(text) == [f"{SITE_URL}learn/caches/", "https://publisher.example/learn/next/"]
    assert course.files()["agents/publications/tables.md"] in text
    assert b"Unready" not in text


def test_a_long_full_text_is_split_by_topic_and_loses_nothing(many):
    files = many(range(500), size=4000)
    paths = [site_path(url) for url in links_in(files["llms-full.txt"])]
    assert paths == [f"agents/full/{name}.txt" for name in ("part-0", "part-0.2", "part-1")]
    assert max(len(files[path]) for path in paths) < 2**20 + 100
    found = re.findall(rb"<lesson-(\d+)>", b"".join(files[path] for path in paths))
    assert list(map(int, found)) == list(range(500))


def test_only_our_own_manifest_lists_files_and_none_outside():
    stamp = (1, "0" * 64)
    assert listed_files(manifest_bytes({"b": stamp, "a/c": stamp, "../x": stamp})) == {"a/c", "b"}
    for other in (b"", b"\xff", b"[]", b'{"name": "An app"}', b'{"generator": "x", "files": {}}'):
        assert listed_files(other) is None

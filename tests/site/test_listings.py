import json
import re
from html import escape, unescape
from urllib.parse import unquote, urljoin
from xml.etree import ElementTree

import pytest

from courses import HOSTILE, add_lesson, large_course, small_course
from lessonpress.model.settings import Settings
from lessonpress.render.course.feeds import sitemaps
from projects import SITE_URL, Project


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("small"))
    project.write(
        "content/about us.md",
        f"---\ndescription: {json.dumps(HOSTILE)}\n---\n# About\n\n<!-- lessonpress: course -->\n\n"
        "Write `<!-- lessonpress: course -->` for that.\n",
    )
    config = project.root / "mkdocs.yml"
    config.write_text(config.read_text().replace("A course", json.dumps(HOSTILE)))
    small_course(project)
    project.build("--strict")
    return project


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("large"))
    large_course(project, 330, topics=110)
    project.build("--strict")
    return project


def article(html):
    return html[html.index("<article") : html.index("</article>")]


def lessons_linked(html):
    return re.findall(r'href="[./]*learn/([^/]+)/"', html)


def part(html, name):
    return re.search(rf'<(\w+) class="{name}".*?</\1>', html, re.DOTALL)[0]


def pages_of(project):
    return {path: data.decode() for path, data in project.files().items() if path.endswith(".html")}


READING_ORDER = ["flour", "yeast", "kneading", "rising", "proofing", "shaping", "tags"]


def test_the_index_lists_every_lesson_in_reading_order(small):
    index = article(small.read("course/index.html"))
    assert lessons_linked(index) == READING_ORDER
    assert "What milling leaves in" in index
    topic = article(small.read("course/topics/ingredients/index.html"))
    assert lessons_linked(topic) == ["flour", "yeast"]


@pytest.mark.parametrize("page", ["index.html", "about us/index.html"])
def test_the_home_page_and_the_marker_show_the_course(small, page):
    assert lessons_linked(article(small.read(page))) == ["flour", *READING_ORDER]


def test_a_marker_in_code_stays_as_typed(small):
    assert "<code>&lt;!-- lessonpress: course --&gt;</code>" in small.read("about us/index.html")


def test_a_lesson_shows_its_place_in_the_course(small):
    page = small.page("kneading")
    assert lessons_linked(part(page, "lp-prerequisites")) == ["flour"]
    assert lessons_linked(part(page, "lp-onward")) == ["yeast"]
    assert lessons_linked(part(page, "lp-steps")) == ["yeast", "rising"]
    assert lessons_linked(part(small.page("flour"), "lp-steps")) == ["yeast"]
    assert 'superseded by <a href="../../learn/shaping/">' in small.page("rising")
    assert "superseded by" not in small.page("shaping")


def test_a_lesson_describes_itself(small):
    head = small.page("flour").partition("</head>")[0]
    assert f'<link rel="canonical" href="{SITE_URL}learn/flour/">' in head
    assert '<meta property="og:title" content="Flour">' in head
    assert dict(re.findall(r'rel="alternate" type="(.*?)".*? href="../../(.*?)"', head)) == {
        "application/json": "agents/publications/flour.json",
        "text/markdown": "agents/publications/flour.md",
        "application/rss+xml": "feed.xml",
    }
    facts = linked_data(head)
    assert facts["@type"] == "LearningResource"
    assert (facts["dateModified"], facts["license"]) == ("2026-03-01", "CC-BY-4.0")


def linked_data(html):
    return json.loads(re.search(r'ld\+json">(.*?)</script>', html)[1])


def test_every_page_points_to_llms_txt_and_has_no_slot_left(small):
    for path, html in pages_of(small).items():
        assert html.count('rel="describedby"') == 1, path
        assert not re.search("lpslot|lpdepth", html), path


def test_authors_text_stays_text(small):
    for path, html in pages_of(small).items():
        assert "<img src=x" not in html, path
        assert "&amp;lt;" not in html, path
    assert linked_data(small.page("tags"))["name"] == HOSTILE
    for path in ("learn/tags/index.html", "about us/index.html"):
        described = re.findall(r'description" content="([^"]*)">', small.read(path))
        assert [unescape(text) for text in described] == [HOSTILE, HOSTILE]


@pytest.mark.parametrize("name", ["small", "large"])
def test_every_link_and_anchor_leads_somewhere_under_the_sub_path(name, request):
    project = request.getfixturevalue(name)
    files, found = project.files(), set()
    for path, html in pages_of(project).items():
        urls = set(re.findall(r'<\w[^<>]*[ :](?:href|src)="([^"]*)"', html))
        found |= {urljoin(SITE_URL + path, unescape(url)) for url in urls}
    for url in found - {"https://squidfunk.github.io/mkdocs-material/"}:
        assert url.startswith(SITE_URL)
        path, _, anchor = unquote(url.removeprefix(SITE_URL)).partition("#")
        data = files[path if path in files else path + "index.html"]
        assert not anchor or f'id="{anchor}"'.encode() in data, url


def test_the_feed_has_the_newest_revision_first(small):
    items = ElementTree.fromstring(small.read("feed.xml")).findall("channel/item")
    assert [item.findtext("title") for item in items[:2]] == ["Yeast", "Flour"]
    assert items[0].findtext("pubDate") == "Sat, 02 May 2026 00:00:00 GMT"
    assert items[0].findtext("guid").endswith("1.2.0")
    assert items[-1].find("pubDate") is None
    assert items[-1].findtext("title") == HOSTILE
    assert escape(HOSTILE, quote=False) in items[-1].findtext("description")


def test_the_sitemap_lists_every_page_with_only_the_lessons_dates(small):
    sitemap = ElementTree.fromstring(small.read("sitemap.xml"))
    listed = [unquote(url.text.removeprefix(SITE_URL)) for url in sitemap.findall("*/{*}loc")]
    assert sorted(page + "index.html" for page in listed) == sorted(
        pages_of(small).keys() - {"404.html", "course/print/index.html"}
    )
    assert [day.text for day in sitemap.findall("*/{*}lastmod")] == ["2026-03-01", "2026-05-02"]


def test_long_lists_are_spread_over_pages(large):
    leaves = ["course/", *(f"course/page/{number}/" for number in (2, 3, 4))]
    listed = [lessons_linked(article(large.read(f"{leaf}index.html"))) for leaf in leaves]
    assert [len(slugs) for slugs in listed] == [100, 100, 100, 30]
    assert [slug for slugs in listed for slug in slugs] == [f"step-{n}" for n in range(330)]
    assert "Topic 33</a>, continued" in large.read("course/page/2/index.html")
    assert large.read("course/topics/page/2/index.html").count("<section>") == 10
    assert large.read("index.html").count("<section>") == 24
    assert large.read("feed.xml").count("<item>") == 50


def drawn_lines(svg):
    """The titles at the two ends of each line, read from the drawing's coordinates."""
    rows = re.findall(r'<g class="(?:here|elsewhere)".*?</g>', svg)
    stops = {
        tuple(map(int, re.search(r'cx="(\d+)" cy="(\d+)"', row).groups())): row for row in rows
    }
    for (_, end), row in stops.items():
        for x, y in re.findall(r' d="M(\d+) (\d+)', row):
            start = int(x), int(y) - 5
            assert not any(a == start[0] and start[1] < b < end for a, b in stops), "hits a stop"
            yield tuple(re.search(r">Step (\d+)</text>", r)[1] for r in (stops[start], row))


def test_the_map_draws_and_tells_exactly_the_prerequisites(large):
    wanted = {
        (needed, file.stem.removeprefix("step-"))
        for file in large.root.glob("content/lessons/*.md")
        for needed in re.findall(r'"step-(\d+)"', file.read_text())
    }
    html = "".join(article(large.read(f"course/map/{p}index.html")) for p in ("", "page/2/"))
    drawings = re.findall(r"<svg.*?</svg>", html)
    assert {line for svg in drawings for line in drawn_lines(svg)} == wanted
    told = (re.findall(r">Step (\d+)<", row) for row in re.findall("<li>.*?</li>", html))
    assert {(needed, names[0]) for names in told for needed in names[1:]} == wanted
    assert max(svg.count("<g ") for svg in drawings) <= 50
    assert max(int(x) for x in re.findall(r'<text x="(\d+)"', html)) < 250


def test_a_prerequisite_that_the_outline_puts_later_is_still_drawn(project):
    project.configure("search: false\noutline: [step-1, step-0]")
    large_course(project, 2, topics=0)
    project.build()
    assert list(drawn_lines(project.read("course/map/index.html"))) == [("0", "1")]


def test_the_users_own_files_replace_generated_ones(project):
    add_lesson(project, "only")
    for path in ("index.md", "course/index.md", "feed.xml", "sitemap.xml"):
        project.write(f"content/{path}", "My own words")
    project.build()
    for path in ("index.html", "course/index.html", "feed.xml", "sitemap.xml"):
        assert "My own words" in project.read(path)
    assert not [path for path in project.files() if path.startswith(("course/map", "course/top"))]


def test_a_long_course_starts_its_map_with_its_topics(project):
    large_course(project, 45, topics=3)
    project.build()
    first = article(project.read("course/map/index.html")).partition("<h2>Lessons 1 to")[0]
    assert re.findall(r">(Topic \d)</text>", first) == ["Topic 0", "Topic 1", "Topic 2"]
    assert re.search(r"Topic 1</a> builds on <a [^>]*>Topic 0</a>\.", first)


def test_too_many_addresses_make_an_index_of_sitemaps():
    files = dict(sitemaps(Settings(site_url=SITE_URL), [], [f"{n}/" for n in range(50_001)]))
    index = ElementTree.fromstring(files["sitemap.xml"]).findall("{*}sitemap/{*}loc")
    parts = [files[part.text.removeprefix(SITE_URL)] for part in index]
    assert [part.count(b"<url>") for part in parts] == [50_000, 1]


def test_lessons_with_no_topic_come_last_and_none_is_suggested_twice(project):
    project.lesson("a", "# Loose")
    project.lesson("b", "---\ntopic: Bread\nrelated: [a, c]\n---\n# Flour")
    project.lesson("c", "---\ntopic: Bread\nprerequisites: b\n---\n# Dough")
    project.build()
    listed = project.read("llms.txt")
    assert listed.index("## Bread") < listed.index("## Other lessons")
    onward = project.page("b").partition("lp-onward")[2].partition("lp-steps")[0]
    assert (onward.count("Dough"), onward.count("Loose")) == (1, 1)

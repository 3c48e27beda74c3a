"""`lessonpress serve`, through HTTP and in a browser."""

import re
import subprocess
import time

import httpx
import pytest
from playwright.sync_api import expect

from projects import PROGRAMS


@pytest.fixture
def url(project):
    project.configure("search: true")
    project.lesson("a", "# A\n\nFirst: 6 × 7 = 42.\n\n" + "Filler.\n\n" * 80)
    command = [PROGRAMS / "lessonpress", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=project.root, stdout=subprocess.PIPE, text=True) as server:
        yield next(m[1] for line in server.stdout if (m := re.match(r"Serving on (\S+)", line)))
        server.terminate()
        assert server.wait(20) == 0
    assert not project.site.exists()


def eventually(url, wanted):
    for _ in range(400):
        response = httpx.get(url)
        if wanted == response.status_code or (isinstance(wanted, str) and wanted in response.text):
            return
        time.sleep(0.05)
    pytest.fail(f"{url} never gave {wanted}")


def test_markdown_is_negotiated(url):
    assert url.startswith("http://127.0.0.1:") and url.endswith("/course/")
    exact = httpx.get(f"{url}agents/publications/a.md").content
    for accept, is_markdown in [
        ("text/markdown", True),
        ("text/markdown, text/html, */*", True),
        ("text/markdown;q=0.5, text/html", False),
        ("text/html,application/xhtml+xml,*/*;q=0.8", False),
        ("*/*", False),
    ]:
        response = httpx.get(f"{url}learn/a/", headers={"Accept": accept})
        assert (response.content == exact) == is_markdown, accept
        assert response.headers["Vary"] == "Accept"


def test_nothing_outside_the_site_is_served_nor_to_another_name(url):
    assert httpx.get(f"{url}%2e%2e/%2e%2e/%2e%2e/mkdocs.yml").status_code == 404
    assert httpx.get(url, headers={"Host": "example.org"}).status_code == 403


def test_it_follows_a_file_that_is_included(project, url):
    project.lesson("b", '# B\n\n--8<-- "parts/note.md"')
    eventually(url.replace("/course/", "/__lessonpress/state"), "include-missing")
    for text in ("Written", "Rewritten"):
        project.write("parts/note.md", text)
        eventually(f"{url}learn/b/", text)


def test_it_follows_files_checks_and_configuration(project, url):
    file = project.lesson("new/b.md", "---\ndraft: true\n---\n# B\n\nTwice 2 is 4.")
    eventually(f"{url}learn/b/", "Twice")
    eventually(f"{url}llms-full.txt", "Twice")
    file = file.rename(file.with_name("c.md"))
    eventually(f"{url}learn/c/", 200)
    eventually(f"{url}learn/b/", 404)
    checks = project.lesson(
        "new/c.checks.yml", "- {name: t, quote: 'Twice {a} is {b}', expect: 3*a == b}"
    )
    eventually(url.replace("/course/", "/__lessonpress/state"), "claim-refuted")
    checks.unlink()
    file.unlink()
    eventually(f"{url}learn/c/", 404)
    project.configure("serach: true")
    eventually(url.replace("/course/", "/__lessonpress/state"), "Did you mean search")
    project.configure("lesson_url: units/{slug}/")
    eventually(f"{url}units/a/", 200)


def test_the_page_reloads_in_place_and_shows_faults_over_the_last_good_one(project, url, browser):
    file = project.root / "content/lessons/a.md"
    page = browser.new_page()
    page.goto(f"{url}learn/a/")
    page.evaluate("scrollTo(0, 600)")
    file.write_text(file.read_text().replace("First: 6 × 7 = 42", "<eos> Second: 6 × 7 = 48"))
    alert = page.locator("#lessonpress-faults").get_by_role("alert")
    expect(alert).to_contain_text("<eos> Second: 6 × 7 = 48", timeout=20_000)
    expect(alert).to_contain_text("a.md:3:")
    expect(page.locator("article")).to_contain_text("First")
    file.write_text(file.read_text().replace("48", "42"))
    expect(page.locator("article")).to_contain_text("Second", timeout=20_000)
    expect(alert).to_have_count(0)
    page.wait_for_function("scrollY > 500")
    page.close()

"""One pass over a lesson in Firefox. Playwright cannot drive a stock Firefox, so Selenium does."""

import shutil

import pytest
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import text_to_be_present_in_element
from selenium.webdriver.support.wait import WebDriverWait

from courses import add_lesson

LESSON = r"""
A rate is $\frac{a}{b}$, and a table takes 500 × 4 × 2 = 4,000 bytes.

**Exercise:** How long do 150 MB take at 40 Mbit/s?

??? success "Solution"

    150 MB / 40 Mbit/s = 30 s.

    **Answer:** 30 s
"""


@pytest.fixture
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("needs Firefox and geckodriver on PATH")
    options = FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    with Firefox(options, FirefoxService(driver)) as browser:
        yield browser


def test_maths_marks_exercises_and_search(firefox, serve, project):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def wait_for(selector, text):
        has_text = text_to_be_present_in_element((By.CSS_SELECTOR, selector), text)
        WebDriverWait(firefox, 30).until(has_text, f"{selector} lacks {text}")

    project.configure("search: true")
    add_lesson(project, "rates", LESSON)
    add_lesson(project, "animals", "## Marsupials\n\nTwo wombats dig.")
    project.build("--strict")
    firefox.get(serve(project.site) + "learn/rates/")

    above, below = find("mfrac > :first-child").rect, find("mfrac > :last-child").rect
    assert above["y"] < below["y"] and abs(above["x"] - below["x"]) < 3

    find("p .lp-mark").click()
    wait_for(":popover-open", "Confirmed")
    find("body").send_keys(Keys.ESCAPE)

    find(".lp-answer input").send_keys("0.5 min", Keys.ENTER)
    wait_for(".lp-answer [role=status]", "Correct")

    find(".lp-search input").send_keys("wombtas")
    wait_for(".lp-search [role=status]", "for “wombats”")
    find(".lp-search input").send_keys(Keys.ENTER)
    wait_for("article mark", "wombats")
    assert firefox.current_url.endswith("/learn/animals/#marsupials")
    firefox.back()
    wait_for(".lp-search a", "Animals")

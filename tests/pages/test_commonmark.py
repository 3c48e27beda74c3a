"""Every example of the specification, but for the differences in docs/writing-lessons.md."""

import re
from html.parser import HTMLParser

from lessonpress.model.front_matter import FrontMatter
from lessonpress.model.lesson import Lesson, Values
from lessonpress.model.settings import Settings
from lessonpress.readers.lessons import parsed_lesson
from lessonpress.readers.markdown.parser import parse_markdown
from lessonpress.render.lesson.page import writer_for

EXAMPLE = re.compile(r"^`{32} example\n(.*?)^\.\n(.*?)^`{32}$", re.DOTALL | re.MULTILINE)
OUR_ADDITIONS = re.compile(
    r'<a class="headerlink".*?</a>|<span id="[^"]+"></span>|(?<=<h\d) id="[^"]*"'
    r'| loading="lazy"'
)
CODE = re.compile(r'<div class="highlight lp-code">(.*?)</div>', re.DOTALL)
BLOCKS = re.compile(r"\s*(</?(?:p|li|ul|ol|blockquote|h\d|hr|pre|div|table|tr|td)\b[^>]*>)\s*")

RAW_HTML = {
    *(
        21,
        31,
        *range(148, 152),
        *range(154, 159),
        160,
        162,
        161,
        164,
        165,
        188,
        166,
        *range(171, 179),
        180,
        182,
        183,
        184,
    ),
    *(186, 189, 192, 193, 203, 346, 477, 478, 479, 493, 496, 526, 538, *range(615, 620), 625),
    *(*range(627, 634), 645, 646),
}
BARE_ADDRESSES = {604, 610, 613}


class Normalised(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.events = []
        self.feed(BLOCKS.sub(r"\1", html).strip())
        self.close()

    def handle_starttag(self, tag, attrs):
        self.events.append((tag, sorted(attrs)))

    handle_startendtag = handle_starttag

    def handle_endtag(self, tag):
        self.events.append(("/", tag))

    def handle_data(self, data):
        self.events.append(data)


def rendered(markdown):
    document = parse_markdown(markdown)
    parsed = parsed_lesson("a", FrontMatter(), document, [])
    read = {key: getattr(parsed, key) for key in ("slug", "front", "numbering", "formulas")}
    unchecked = {"values": Values(), "claims": [], "tex_waivers": {}, "references": {}}
    unpublished = {"settings": Settings(), "page": "a/", "record": None, "offset_in_content": int}
    writer = writer_for(Lesson(document=document, **read, **unchecked, **unpublished))
    html = writer.inline.raw.balanced(writer.html(range(len(document.tokens))))
    html = CODE.sub(lambda code: re.sub("</?span[^>]*>", "", code[1]), html)
    return OUR_ADDITIONS.sub("", html)


def test_the_examples_of_the_specification(shared):
    text = (shared / "corpora/commonmark/spec.txt").read_text("utf-8").replace("→", "\t")
    examples = EXAMPLE.findall(text)
    different = {
        number
        for number, (markdown, html) in enumerate(examples, 1)
        if Normalised(rendered(markdown)).events != Normalised(html).events
    }
    assert len(examples) > 650
    assert different == RAW_HTML | BARE_ADDRESSES
    assert all("<" in examples[number - 1][0] for number in RAW_HTML)

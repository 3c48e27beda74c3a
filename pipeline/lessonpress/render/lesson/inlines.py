"""Inline tokens as HTML, with claims marked. The same pass gathers the text for search."""

from bisect import bisect
from collections import Counter
from html import unescape

from markdown_it.token import Token

from lessonpress.model.html_tags import TAG_OR_COMMENT, is_safe
from lessonpress.model.lesson import Lesson
from lessonpress.model.passages import ENTITY, PHRASE_TAGS
from lessonpress.readers import tex
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson.marks import Mark, Marks, calculations, underlined
from lessonpress.render.lesson.raw_html import ANCHOR_ALONE, RawHtml, without_partner
from lessonpress.render.lesson.urls import Urls, urls_joined, with_links

FIXED = {
    "em_open": "<em>",
    "em_close": "</em>",
    "strong_open": "<strong>",
    "strong_close": "</strong>",
    "s_open": "<s>",
    "s_close": "</s>",
    "softbreak": "\n",
    "hardbreak": "<br>\n",
}
TEXTS = ("text", "text_special", "placeholder")
PUNCTUATION = tuple(",.;:)?!")
LONG_FORMULA = 40


class Prose:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._source = lesson, lesson.document.text
        self.urls = Urls(lesson)
        self.raw = RawHtml(self.urls, lesson.numbering.html_ids)
        self.marks = Marks(calculations(lesson.claims), self._source)
        self.shows_marks = True
        self.search: list[str] = []
        """The escaped text of each block so far."""
        self.footnotes: dict[str, int] = {}
        """The number of each label, in order of first use."""
        self.footnote_uses: Counter[str] = Counter()
        self._has_urls = self._source.count("://") > self._source.count("](https://")
        self._in_link = False
        self._marks: list[Mark] = []
        self._waiting: list[Mark] = []

    def html(self, children: list[Token] | None) -> str:
        if not children:
            return ""
        first, last = children[0], children[-1]
        assert first.map and last.map
        start, end, ends = first.map[0], last.map[1], self.marks.ends
        if first is last and first.type == "text" and bisect(ends, start) == bisect(ends, end):
            self.search.append(html := escaped(first.content))
            return self._words(first.content) if self._has_urls and "://" in html else html
        self._find_marks(start, end)
        out, plain = [], []
        as_typed: set[int] | None = None
        for token in urls_joined(children) if self._has_urls else children:
            kind = token.type
            if kind == "html_inline":
                as_typed = without_partner(children) if as_typed is None else as_typed
                if id(token) not in as_typed and (tag := TAG_OR_COMMENT.match(token.content)):
                    out.append(self.raw.tag(tag, in_link=self._in_link, paired=True))
                    plain.append(" " if tag["name"] == "br" else "")
                    continue
                if ANCHOR_ALONE.fullmatch(token.content):
                    for tag in TAG_OR_COMMENT.finditer(token.content + "</a>"):
                        out.append(self.raw.tag(tag, in_link=False, paired=True))
                    continue
                kind = "text"
            if kind in TEXTS:
                assert token.map
                plain.append(token.content)
                out.append(self._text(token.content, *token.map))
            elif kind in FIXED:
                out.append(FIXED[kind])
                plain.append("" if token.nesting else " ")
            elif kind == "link_open":
                href = token.meta.get("listed_at") or self.urls.resolve(str(token.attrs["href"]))
                out.append(f'<a href="{escaped(href)}"{_title(token)}>')
                self._in_link = True
            elif kind == "link_close":
                self._in_link = False
                out.append("</a>" + self._buttons())
            else:
                assert token.map
                if kind == "math_inline":
                    plain.append(token.content if token.content.isalnum() else "…")
                else:
                    plain.append(token.content if kind == "code_inline" else " ")
                out.append(self._whole(self._atom(token), token.map[1]))
        self.search.append(escaped("".join(plain)))
        return "".join(out) + self._remaining_buttons()

    def html_block(self, token: Token, start: int, end: int) -> str:
        source = token.content
        # Inside a list or quote the lines have lost their prefix, and so their offsets.
        base = self._source.find(source.rstrip(), start, end)
        self._find_marks(start, end)
        out, plain, position = [], [], 0
        for tag in [*TAG_OR_COMMENT.finditer(source), None]:
            if tag and not is_safe(source, tag.start()):
                continue
            for part in ENTITY.split(source[position : tag.start() if tag else None]):
                plain.append(text := unescape(part))
                span = (base + position, base + position + len(part))
                out.append(self._text(text, *span) if base >= 0 else escaped(text))
                position += len(part)
            if tag:
                out.append(self.raw.tag(tag, in_link=False, paired=False) + self._buttons())
                plain.append("" if tag["name"] in PHRASE_TAGS - {"br"} else " ")
                position = tag.end()
        self.search.append(escaped("".join(plain)))
        return "".join(out) + self._remaining_buttons()

    def buttons(self, start: int, end: int) -> str:
        """For the claims in a block that cannot be marked inside, such as a formula."""
        self._find_marks(start, end)
        return self._remaining_buttons()

    def _find_marks(self, start: int, end: int) -> None:
        self._marks = self.marks.within(start, end) if self.shows_marks and self.marks.ends else []

    def _words(self, text: str) -> str:
        if self._has_urls and "://" in text and not (self._in_link or self.raw.in_link):
            return with_links(text)
        return escaped(text)

    def _text(self, text: str, start: int, end: int) -> str:
        marks = self._marks
        if not marks or marks[-1].start > end or not text:
            return self._words(text)
        if len(text) != end - start:
            return self._whole(escaped(text), end)
        out, position = [], 0
        while marks and marks[-1].start <= end:
            mark = marks[-1]
            first, last = max(position, mark.start - start), max(position, mark.end - start)
            out += [self._words(text[position:first]), underlined(mark, escaped(text[first:last]))]
            position = last
            if mark.end > end:
                break
            self._waiting.append(marks.pop())
            out.append(self._buttons())
        return "".join(out) + self._words(text[position:])

    def _whole(self, html: str, end: int) -> str:
        """Something that cannot be cut, with the marks that fall in it."""
        marks = self._marks
        if marks and marks[-1].start < end and "<math" not in html:
            html = underlined(marks[-1], html)
        while marks and marks[-1].end <= end:
            self._waiting.append(marks.pop())
        return html + self._buttons()

    def _buttons(self) -> str:
        """A button cannot stand inside a link, so it waits for the link's end."""
        if not self._waiting or self._in_link or self.raw.in_link:
            return ""
        waiting, self._waiting = self._waiting, []
        return self.marks.buttons(waiting)

    def _remaining_buttons(self) -> str:
        self._waiting += reversed(self._marks)
        return self._buttons()

    def _atom(self, token: Token) -> str:
        match token.type:
            case "code_inline":
                return f"<code>{escaped(token.content)}</code>"
            case "math_inline":
                if reference := tex.REFERENCE.fullmatch(token.content):
                    return self._reference(reference[2], "({1})" if reference[1] else "{1}", token)
                if token.markup == "$$":
                    return self.equation(token, "span", "")
                return self._formula(token)
            case "crossref":
                return self._reference(token.info, "{0}\xa0{1}", token)
            case "image":
                source, alt = str(token.attrs["src"]), _alt_text(token)
                in_link = self._in_link or self.raw.in_link
                return self.urls.image(source, alt, _title(token), in_link=in_link)
            case "footnote_ref":
                label = token.meta["label"]
                number = self.footnotes.setdefault(label, len(self.footnotes) + 1)
                self.footnote_uses[label] += 1
                use = self.footnote_uses[label]
                return (
                    f'<sup class="lp-footnote-ref" id="lp:use-{number}-{use}">'
                    f'<a href="#lp:note-{number}" role="doc-noteref">{number}</a></sup>'
                )
        raise AssertionError(f"no HTML for a {token.type} token")

    def _mathml(self, token: Token) -> str:
        formula = self._lesson.formulas[id(token)]
        if not formula.fault:
            return formula.mathml
        reason = self._lesson.tex_waivers.get(id(token))
        note = f"Shown as typed: {reason}" if reason else "This TeX cannot be converted."
        return (
            f'<span class="lp-bad-tex"><code>{escaped(token.content.strip())}</code> '
            f"<small>{escaped(note)}</small></span>"
        )

    def _formula(self, token: Token) -> str:
        """Browsers break no line inside a formula, but may break before the comma after it."""
        assert token.map
        html, end = self._mathml(token), token.map[1]
        if len(token.content) > LONG_FORMULA:
            html = f'<span class="lp-scroll lp-long">{html}</span>'
        is_tied = self._source.startswith(PUNCTUATION, end)
        return f'<span class="lp-tied">{html}</span>' if is_tied else html

    def equation(self, token: Token, tag: str, buttons: str) -> str:
        anchor = number = ""
        if numbered := self._lesson.numbering.equations.get(id(token)):
            anchor = f' id="{numbered.anchor}"'
            number = (
                f'<a class="lp-number" href="#{numbered.anchor}">({escaped(numbered.number)})</a>'
            )
        formula = f'<{tag} class="lp-scroll">{self._mathml(token)}</{tag}>'
        return f'<{tag} class="lp-equation"{anchor}>{formula}{buttons}{number}</{tag}>'

    def _reference(self, label: str, wording: str, token: Token) -> str:
        numbered = self._lesson.numbering.by_label.get(label)
        if not numbered:
            return escaped(token.content)
        text = escaped(wording.format(numbered.kind, numbered.number))
        return text if self._in_link else f'<a href="#{numbered.anchor}">{text}</a>'


def _title(token: Token) -> str:
    return f' title="{escaped(str(token.attrs["title"]))}"' if "title" in token.attrs else ""


def _alt_text(image: Token) -> str:
    return "".join(
        _alt_text(child) if child.type == "image" else child.content or " " * (child.tag == "br")
        for child in image.children or ()
    )

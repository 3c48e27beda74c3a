"""A lesson's own part of its page. It depends on no other lesson, so it is cached with it."""

from functools import partial

from lessonpress.model.document import Heading
from lessonpress.model.lesson import Lesson
from lessonpress.model.passages import inline_passage
from lessonpress.model.structures import Note, paragraph_at
from lessonpress.render.escaping import escaped
from lessonpress.render.lesson import blocks, metadata
from lessonpress.render.lesson.quizzes import quiz_form
from lessonpress.render.lesson.rendered import RenderedLesson
from lessonpress.render.lesson.tables import loose_table
from lessonpress.render.lesson.writer import Writer

LONGEST_KICKER = 120


def render_page(lesson: Lesson, artifact: str) -> RenderedLesson:
    """`artifact` is the site path of the lesson's data."""
    writer = writer_for(lesson)
    prose, headings = writer.prose, lesson.document.headings
    first = headings[0] if headings else None
    title = first if first and first.level == 1 and not first.token.level else None
    opening = prose.raw.balanced(_opening(writer, title))
    text = writer.html(range(len(writer.tokens))) + blocks.footnote_list(writer)
    body = (
        f'<div class="lp-lesson" data-lesson="{escaped(lesson.record.id)}">'
        f"{prose.raw.balanced(text)}{metadata.references(lesson)}"
        f"{metadata.panel(lesson, artifact, prose.marks.unplaced())}{prose.marks.notes()}</div>"
    )
    toc = [(h.level, h.anchor, h.title) for h in headings if h is not title]
    if lesson.document.cited:
        toc.append((2, "lp:references", "References"))
    opening = f'<header class="lp-opening">{opening}</header>'
    return RenderedLesson(opening, body, toc, _search_html(writer), writer.files)


def writer_for(lesson: Lesson) -> Writer:
    writer = Writer(lesson, blocks.RULES)
    for found in lesson.document.restored:
        writer.special[found.tokens.start] = (
            partial(blocks.restored_note, found)
            if isinstance(found, Note)
            else partial(loose_table, found)
        )
    for index, caption in lesson.numbering.captions.items():
        writer.special[index] = partial(blocks.captioned, caption)
    for quiz in lesson.document.quizzes:
        writer.special[quiz.tokens.start] = partial(quiz_form, quiz)
    return writer


def _opening(writer: Writer, title: Heading | None) -> str:
    """What it takes from the text is left out of the body."""
    lesson, tokens, prose = writer.lesson, writer.tokens, writer.prose
    html, after = "", 0

    def take(index: int) -> str:
        writer.special[index] = lambda _, start: start + 3
        return prose.html(tokens[index + 1].children)

    if title:
        index = next(index for index, token in enumerate(tokens) if token is title.token)
        above = paragraph_at(tokens, 0) if index == 3 and 0 not in writer.special else None
        heading = writer.html(range(index, index + 3))
        if above and len(above.content) <= LONGEST_KICKER:
            html = f'<p class="lp-kicker">{take(0)}</p>'
        html, after = html + heading, index + 3
        writer.special[index] = lambda _, start: start + 3
    else:
        html = f"<h1>{escaped(lesson.record.title)}</h1>"
        writer.search_headings[0] = ("h1", "")
        prose.search.append(escaped(lesson.record.title))

    if description := lesson.record.description:
        first = paragraph_at(tokens, after) if after not in writer.special else None
        words = first and inline_passage(first.children or [], "paragraph", "").text
        is_repeated = bool(words and words.split() == description.split())
        html += (
            f'<p class="lp-lede">{take(after) if is_repeated else _plain(writer, description)}</p>'
        )
    html += metadata.byline(lesson) + metadata.notices(lesson)
    if objective := lesson.front.objective:
        html += blocks.labelled("Learning objective", _plain(writer, objective))
    return html


def _plain(writer: Writer, text: str) -> str:
    writer.prose.search.append(html := escaped(text))
    return html


def _search_html(writer: Writer) -> str:
    """Each element costs Pagefind time, and only ends a sentence, so most paragraphs need none."""
    parts = [
        f"{text} " if text.endswith(".") else text and f"<p>{text}</p>"
        for text in writer.prose.search
    ]
    for position, (tag, anchor) in writer.search_headings.items():
        name = anchor and f' id="{anchor}"'
        parts[position] = f"<{tag}{name}>{writer.prose.search[position]}</{tag}>"
    return "".join(parts)

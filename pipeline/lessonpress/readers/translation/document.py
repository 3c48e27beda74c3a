"""Translate a lesson until its dialects and labels are known, and parse the result."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from lessonpress.model.course_index import Label
from lessonpress.model.document import Document
from lessonpress.model.edits import Edit
from lessonpress.model.typed_text import TypedText
from lessonpress.readers.myst.exercises import close_gates
from lessonpress.readers.numbering import number_document
from lessonpress.readers.spliced_text import Locate
from lessonpress.readers.translation import markup
from lessonpress.readers.translation.cells import HIDES_CODE, HIDES_OUTPUT
from lessonpress.readers.translation.environments import join_solutions
from lessonpress.readers.translation.references import labels_in
from lessonpress.readers.translation.rules import RULES
from lessonpress.readers.translation.traced import Traced, positions
from lessonpress.readers.translation.translator import Setup, Translator

OnePass = Callable[[Translator], Traced]
Parse = Callable[[str, Locate], Document]


class Translation(Struct):
    document: Document
    translator: Translator
    text: Traced

    def labels(self) -> dict[str, Label]:
        return labels_in(self.document, number_document(self.document), self.translator.labels)


def translate(setup: Setup, one_pass: OnePass, parse: Parse) -> Translation:
    """A reference may stand above its target, so a lesson that has any takes another pass."""
    translator, text = _run(setup, one_pass)
    while translator.dialects != setup.dialects:
        translator, text = _run(setup := replace(setup, dialects=frozenset(translator.dialects)), one_pass)
    translation = _parsed(translator, text, parse)
    if translator.has_references:
        anchors = frozenset(heading.anchor for heading in translation.document.headings)
        setup = replace(setup, labels=translation.labels(), anchors=anchors)
        translation = _parsed(*_run(setup, one_pass), parse)
    return translation


def translate_markdown(setup: Setup, body: str, locate: Locate, parse: Parse) -> Translation:
    translation = translate(setup, lambda t: t.blocks(t.origins.trace(body, locate)), parse)
    translator, document = translation.translator, translation.document
    is_whole = not (translator.has_hidden_text or translator.has_included_text)
    if is_whole and document.text != body and not setup.docs_path.lower().endswith(".qmd"):
        document.typed = TypedText(body, positions(translation.text), translator.fenced)
    return translation


def _run(setup: Setup, one_pass: OnePass) -> tuple[Translator, Traced]:
    translator = Translator(setup, RULES)
    text = join_solutions(close_gates(translator, one_pass(translator)))
    return translator, markup.paragraphs(text, *translator.footnotes).strip()


def _parsed(translator: Translator, text: Traced, parse: Parse) -> Translation:
    origins, last = positions(text), len(text)
    document = parse(text.text, lambda offset: translator.origins.place(origins[min(offset, last)]))
    document.included |= translator.includes.files
    document.diagnostics += translator.faults + translator.includes.faults
    document.stored_files, document.needs_course = translator.files, translator.needs_course
    for fence in document.fences:
        words = fence.token.info.split()
        fence.token.meta["hides_output"] = HIDES_OUTPUT in words
        if HIDES_CODE in words:
            fence.token.meta["hides_code"] = True
            document.omissions.append(Edit(fence.start, fence.end, "\n"))
    return Translation(document, translator, text)

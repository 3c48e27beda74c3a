"""Links that name a label, a lesson without its ending, or a heading as Jupyter spells it."""

import re
from urllib.parse import unquote

from lessonpress.model.anchors import slugify
from lessonpress.model.course_index import Label
from lessonpress.model.edits import as_markdown
from lessonpress.readers.translation import markup
from lessonpress.readers.translation.references import find_label, find_lesson, link_text, link_to
from lessonpress.readers.translation.traced import Text, Traced
from lessonpress.readers.translation.translator import Translator

LINK = (
    r"(?<!!)\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]\((?:project:|path:)?((?:[^\s()]|\([^\s()]*+\))++)\)"
    r"|<project:([^\s>]++)>"
)


def link(translator: Translator, text: Traced, match: re.Match[str]) -> Text | None:
    """One with no text gets the title or the number of its target."""
    title, aim = text.group(match, 1), text.group(match, 3 if match[3] else 2)
    if not translator.setup.dialects or re.match(r"(?!doi:)\w+://|mailto:|data:|//", aim.text):
        return None
    if aim.text.startswith("doi:"):
        return markup.link(translator.prose(title) or aim, "https://doi.org/" + aim[4:])
    has_scheme = not match[0].endswith(f"({aim.text})")
    path, _, anchor = map(unquote, aim.text.partition("#"))
    is_usual = (not path and anchor in translator.setup.anchors) or (
        not anchor and re.search(r"\.(?!html)\w{1,8}$", path)
    )
    if title and is_usual and not has_scheme and not re.search(r"%s|\{n", title.text):
        return None
    if label := _target(translator, path, anchor):
        return link_to(
            translator, label, link_text(translator, "", label, translator.prose(title)), aim
        )
    if title and not has_scheme:
        return None
    return markup.link(translator.prose(title) or as_markdown(anchor or path), aim)


def _target(translator: Translator, path: str, anchor: str) -> Label | None:
    if not path:
        label, own = find_label(translator, anchor), slugify(anchor)
        is_heading = own in translator.setup.anchors and (not label or label.docs_path)
        return Label(own, anchor.replace("-", " ")) if is_heading else label
    if not (lesson := find_lesson(translator, path)):
        return None if anchor else find_label(translator, path)
    label = find_label(translator, anchor) if anchor else None
    if label and label.docs_path == lesson.docs_path:
        return label
    is_notebook = lesson.docs_path.endswith(".ipynb")
    return Label(
        slugify(anchor) if is_notebook else anchor, lesson.title, docs_path=lesson.docs_path
    )

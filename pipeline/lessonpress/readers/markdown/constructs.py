"""Every construct beyond CommonMark's own rules. To add one, list it here."""

from functools import partial

from mdit_py_plugins.footnote import footnote_plugin

from lessonpress.readers.markdown import (
    abbreviations,
    attribute_lists,
    callouts,
    citations,
    comments,
    crossrefs,
    definition_lists,
    exercise_construct,
    fences,
    flattened,
    formatting,
    headings,
    html_elements,
    icons,
    links,
    loose_dollars,
    markers,
    maths,
    mkdocs_anchors,
    mkdocs_habits,
    page_markup,
    placeholders,
    quizzes,
    raw_html,
    slash_blocks,
    tex_delimiters,
)
from lessonpress.readers.markdown.construct import Construct

# Rules are tried, and each later step runs, in this order.
CONSTRUCTS = (
    Construct(partial(footnote_plugin, inline=False, move_to_end=False), "[", is_native=True),
    raw_html.CONSTRUCT,
    raw_html.LONE_TAGS,
    maths.CONSTRUCT,
    *loose_dollars.CONSTRUCTS,
    tex_delimiters.CONSTRUCT,
    callouts.CONSTRUCT,
    html_elements.CONSTRUCT,
    slash_blocks.CONSTRUCT,
    page_markup.CONSTRUCT,
    definition_lists.CONSTRUCT,
    abbreviations.DEFINITIONS,
    icons.CONSTRUCT,
    *mkdocs_habits.CONSTRUCTS,
    *formatting.CONSTRUCTS,
    placeholders.CONSTRUCT,
    crossrefs.CONSTRUCT,
    markers.CONSTRUCT,
    citations.CONSTRUCT,
    attribute_lists.CONSTRUCT,
    mkdocs_anchors.CONSTRUCT,
    abbreviations.USES,
    headings.CONSTRUCT,
    fences.CONSTRUCT,
    fences.ANNOTATIONS,
    links.CONSTRUCT,
    quizzes.CONSTRUCT,
    exercise_construct.CONSTRUCT,
    flattened.CONSTRUCT,
    comments.CONSTRUCT,
)

"""Every construct beyond CommonMark's own rules. To add one, list it here."""

from functools import partial

from mdit_py_plugins.footnote import footnote_plugin

from lessonpress.readers.markdown import (
    callouts,
    citations,
    comments,
    crossrefs,
    exercise_construct,
    fences,
    flattened,
    headings,
    links,
    markers,
    maths,
    placeholders,
    quizzes,
    raw_html,
)
from lessonpress.readers.markdown.construct import Construct

# Rules are tried, and each later step runs, in this order.
CONSTRUCTS = (
    Construct(partial(footnote_plugin, inline=False, move_to_end=False), "[", is_native=True),
    raw_html.CONSTRUCT,
    maths.CONSTRUCT,
    callouts.CONSTRUCT,
    placeholders.CONSTRUCT,
    crossrefs.CONSTRUCT,
    markers.CONSTRUCT,
    citations.CONSTRUCT,
    headings.CONSTRUCT,
    fences.CONSTRUCT,
    links.CONSTRUCT,
    quizzes.CONSTRUCT,
    exercise_construct.CONSTRUCT,
    flattened.CONSTRUCT,
    comments.CONSTRUCT,
)

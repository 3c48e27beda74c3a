"""Prepare text for Pagefind, which splits it only at spaces and drops the punctuation in a word.

site/search/query.js cuts queries in the same way, and undoes these changes in what it shows.
"""

import re

ADDED_SPACE = "\u2060 "
"""The word joiner tells it from the author's spaces."""
DECIMAL_POINT = "\ua4f8"
"""A letter that looks like a point. Without it 1.5 and 15 would be the same word."""
SIGNS = "∇∂∞∑∫√"
"""Indexed like letters."""
GREEK = "\u0386-\u03f5"
CJK = "\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff0f\uff1a-\uff20"
STANDS_ALONE = f"[{GREEK}{CJK}{SIGNS}–—…×÷·](?:(?<=[{GREEK}])[{GREEK}]{{2,}})?"
"""A character that is a word of its own, unless it starts a Greek word."""
BLOCK_END = "</(?:p|h[1-6]|t[dh]|li|d[dt])>"


def separate_words(html: str) -> str:
    html = re.sub(r"\.(?<=\d\.)(?=\d)", DECIMAL_POINT, html)
    if html.isascii():
        return html
    html = ADDED_SPACE.join(filter(None, re.split(f"({STANDS_ALONE})", html)))
    # At the end of a block, an added space would be taken out together with the real one.
    return re.sub(rf"\u2060(?:(?<=\s.) | (?=\s|{BLOCK_END}))", "", html)

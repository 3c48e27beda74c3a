"""Every word in the search index, for the browser to complete words and correct typos with.

A word is filed under its first two letters and under its last two, since one slip leaves one of
those pairs as it was. So a query loads a file or two, however large the course.
"""

import re
import string
from collections.abc import Iterable, Iterator

FILES_PER_INDEX = 8
WORD = r"(?<!\w)[^\W\d_]{3,30}(?!\w)"
PUNCTUATION = string.punctuation.encode()
PUNCTUATION_TO_SPACE = bytes.maketrans(PUNCTUATION, b" " * len(PUNCTUATION))


def word_list(pages: Iterable[bytes]) -> bytes:
    """A word on each line. The names of tags get in too, but the browser looks each word up."""
    distinct: set[bytes] = set()
    for page in pages:
        distinct.update(page.translate(PUNCTUATION_TO_SPACE).split())
    words = set(re.findall(WORD, b" ".join(distinct).decode().lower()))
    return "\n".join(sorted(words)).encode()


def word_files(lists: list[bytes]) -> Iterator[tuple[str, bytes]]:
    """From the word list of each index. site/search/index.js numbers the files in the same way."""
    count = FILES_PER_INDEX * len(lists)
    files: list[list[str]] = [[] for _ in range(count)]
    for word in sorted(set(b"\n".join(lists).decode().split())):
        first, last = 31 * ord(word[0]) + ord(word[1]), 31 * ord(word[-2]) + ord(word[-1])
        for number in {first % count, last % count}:
            files[number].append(word)
    for number, words in enumerate(files):
        yield f"words/{number}.txt", "\n".join(words).encode()

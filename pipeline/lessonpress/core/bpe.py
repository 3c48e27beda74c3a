"""Byte-pair encoding. IDs 0 to 255 are UTF-8 bytes, and merge number i makes ID 256 + i.

A corpus is a text, a list of texts, or a mapping from text to how often it occurs. No pair
spans two texts, so pass words to keep merges inside words.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from lessonpress.base.budget import PYTHON_STEP, reserve, spend
from lessonpress.core.arrays import Ints, floats, token_ids, whole

Corpus = str | Sequence[str] | Mapping[str, int]
Pair = tuple[int, int]
Pieces = list[tuple[list[int], int]]


def utf8_bytes(text: str) -> Ints:
    """The text's bytes, which are its IDs before any merge."""
    if not isinstance(text, str):
        raise ValueError("text must be a string, in quotes")
    reserve(len(text))
    return np.frombuffer(text.encode(), np.uint8).astype(np.int64)


def _pieces(corpus: Corpus) -> Pieces:
    counts = Counter([corpus] if isinstance(corpus, str) else corpus)
    return [(utf8_bytes(text).tolist(), whole(count, "a count")) for text, count in counts.items()]


def _pairs(merges: ArrayLike) -> list[Pair]:
    array = floats(merges, "merges")
    if array.size and array.shape[1:] != (2,):
        raise ValueError("merges must be pairs of IDs, as bpe_merges gives them")
    checked = (token_ids(pair, 256 + rank) for rank, pair in enumerate(array))
    return [(int(left), int(right)) for left, right in checked]


def _merged(ids: list[int], pair: Pair, new: int) -> list[int]:
    spend(PYTHON_STEP * (len(ids) + 1))
    result: list[int] = []
    for token in ids:
        if result and (result[-1], token) == pair:
            result[-1] = new
        else:
            result.append(token)
    return result


def _applied(ids: list[int], pairs: list[Pair]) -> list[int]:
    for new, pair in enumerate(pairs, 256):
        ids = _merged(ids, pair, new)
    return ids


def _counted(pieces: Pieces) -> Counter[Pair]:
    counts: Counter[Pair] = Counter()
    for ids, count in pieces:
        spend(PYTHON_STEP * (len(ids) + 1))
        for pair in pairwise(ids):
            counts[pair] += count
    return counts


def _spellings(pairs: list[Pair]) -> list[bytes]:
    spellings = [bytes([byte]) for byte in range(256)]
    for left, right in pairs:
        reserve(len(spellings[left]) + len(spellings[right]))
        spellings.append(spellings[left] + spellings[right])
    return spellings


def _shown(spellings: list[bytes], ids: Sequence[int]) -> list[str]:
    reserve(sum(len(spellings[token]) for token in ids))
    return [spellings[token].decode(errors="backslashreplace") for token in ids]


def bpe_merges(corpus: Corpus, count: int) -> Ints:
    """Up to `count` merges, as rows of two IDs. The commonest pair wins; of equals, the first."""
    pieces = _pieces(corpus)
    merges: list[Pair] = []
    for new in range(256, 256 + whole(count, "count")):
        counts = _counted(pieces)
        if not counts:
            break
        merges.append(max(counts, key=counts.__getitem__))
        pieces = [(_merged(ids, merges[-1], new), times) for ids, times in pieces]
    return np.array(merges, np.int64).reshape(-1, 2)


def bpe_encode(text: str, merges: ArrayLike) -> Ints:
    """The text's IDs, after each merge in order."""
    return np.array(_applied(utf8_bytes(text).tolist(), _pairs(merges)), np.int64)


def bpe_decode(ids: ArrayLike, merges: ArrayLike) -> str:
    """The text that the IDs spell."""
    spellings = _spellings(_pairs(merges))
    tokens = token_ids(ids, len(spellings)).ravel().tolist()
    reserve(sum(len(spellings[token]) for token in tokens))
    return b"".join(spellings[token] for token in tokens).decode(errors="backslashreplace")


def bpe_tokens(text: str, merges: ArrayLike) -> list[str]:
    """The text cut into its tokens. Part of a character shows as a backslash escape."""
    return _shown(_spellings(_pairs(merges)), bpe_encode(text, merges).tolist())


def pair_count(corpus: Corpus, left: str, right: str, merges: ArrayLike = ()) -> int:
    """How often the token `left` is followed by the token `right`, after the merges."""
    pairs = _pairs(merges)
    spellings = _spellings(pairs)
    wanted = bytes(utf8_bytes(left).tolist()), bytes(utf8_bytes(right).tolist())
    counts = _counted([(_applied(ids, pairs), times) for ids, times in _pieces(corpus)])
    return sum(n for (a, b), n in counts.items() if (spellings[a], spellings[b]) == wanted)

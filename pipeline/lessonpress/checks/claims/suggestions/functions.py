"""Formulas over vectors and matrices, and the functions that a lesson names."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, permutations
from math import prod

from lessonpress.checks.claims.suggestions.derivations import Derivation
from lessonpress.checks.claims.suggestions.evidence import rarity
from lessonpress.checks.claims.suggestions.mentions import Mention, Sentence

ARRAYS, NUMBERS = 4, 3
"""How many of the latest vectors, and of the latest numbers, may be operands."""
PARAGRAPHS = 2
"""How far back they may be."""
_OF_VECTOR = {
    "softmax({0})": "softmax|probabilit",
    "log_softmax({0})": "softmax",
    "exp({0})": "exp",
    "relu({0})": "relu",
    "gelu({0})": "gelu",
    "layer_norm({0})": "layer ?norm|normali[sz]",
    "rms_norm({0})": "rms",
    "{0} / norm({0})": "unit|normali[sz]",
    "{0} / sum({0})": "normali[sz]|probabilit|share",
    "{0} - mean({0})": "cent[er]|mean",
    "cumsum({0})": "cumulative|running",
    "transpose({0})": "transpos",
    "inv({0})": "inver",
}
_FROM_VECTOR = {
    "sum({0})": r"sum|total|add",
    "mean({0})": "mean|average",
    "median({0})": "median",
    "norm({0})": "norm|length|magnitude",
    "var({0})": "variance",
    "std({0})": "deviation",
    "sqrt(mean({0} ** 2))": "rms|root mean",
    "det({0})": "determinant",
    "max({0})": "max|largest",
    "min({0})": r"minimum|smallest",
}
_OF_NUMBER = {
    "sqrt({0})": "root|sqrt|deviation",
    "1 / sqrt({0})": "root|sqrt|scal",
    "exp({0})": "exp|perplexity",
    "ln({0})": r"ln\b|log|nats|entropy|loss",
    "-ln({0})": r"ln\b|log|nats|entropy|loss|surpris",
    "log2({0})": "log|bits",
    "-log2({0})": "log|bits|surpris",
    "log10({0})": "log",
    "1 / (1 + exp(-{0}))": "sigmoid|logistic",
    "tanh({0})": "tanh",
    "gelu({0})": "gelu",
    "2 ** {0}": "bit",
}
_OF_TWO_VECTORS = {
    "dot({0}, {1})": "dot|product|score|logit",
    "dot({0}, {1}) / (norm({0}) * norm({1}))": "cosine",
    "norm({0} - {1})": "distance",
}
"""Each formula is tried only where the text nearby has a word that starts in this way."""

Attempt = tuple[str, tuple[Mention, ...]]


def function_derivations(sentences: Iterable[Sentence]) -> Iterator[Derivation]:
    arrays: list[Mention] = []
    numbers: list[Mention] = []
    results: list[Mention] = []
    previous = ""
    for sentence in sentences:
        words = f"{previous} {sentence.text}"
        for target in sentence.mentions:
            arrays, numbers = _recent(arrays, sentence, ARRAYS), _recent(numbers, sentence, NUMBERS)
            if target.is_array:
                attempts = _for_array(target, arrays, numbers, words)
            else:
                attempts = _for_number(target, arrays, numbers, words)
            tried = (Derivation(target, *attempt) for attempt in attempts)
            original = _same(target, results)
            if original and target.is_array:
                yield Derivation(target, "{0}", (original,))
            elif found := next(filter(Derivation.holds, tried), None):
                results = [*results[-ARRAYS:], target]
                yield found
            (arrays if target.is_array else numbers).append(target)
        previous = sentence.text


def _recent(mentions: list[Mention], sentence: Sentence, count: int) -> list[Mention]:
    return [m for m in mentions[-count:] if sentence.passage - m.sentence.passage <= PARAGRAPHS]


def _entries(mention: Mention) -> list[object]:
    stated = mention.quantity.stated
    return [literal.number.value for literal, _ in stated.figures] if stated else []


def _same(target: Mention, others: list[Mention]) -> Mention | None:
    return next((other for other in others[::-1] if _entries(other) == _entries(target)), None)


def _named(table: dict[str, str], words: str) -> list[str]:
    return [template for template, cue in table.items() if re.search(rf"\b(?:{cue})", words)]


def _for_array(
    target: Mention, arrays: list[Mention], numbers: list[Mention], words: str
) -> Iterator[Attempt]:
    # Vectors of noughts and ones are sums of each other by chance.
    if prod(target.shape) > 64 or set(_entries(target)) <= {0, 1, -1}:
        return
    latest = [array for array in arrays[::-1] if _entries(array) != _entries(target)]
    for template in _named(_OF_VECTOR, words):
        yield from ((template, (array,)) for array in latest)
    if len(latest) < len(arrays):
        return  # It repeats an earlier vector, and a sum that had that as an operand turns round.
    alike = [a for a in latest if a.shape == target.shape]
    for count in range(2, len(alike) + 1):
        terms = " + ".join(f"{{{index}}}" for index in range(count))
        for chosen in combinations(alike, count):
            yield terms, chosen[::-1]
            if re.search("mean|averag|midpoint", words):
                yield f"({terms}) / {count}", chosen[::-1]
    for pair in permutations(alike[::-1][-3:], 2):
        yield "{0} - {1}", pair
        if re.search("element|hadamard|mask|gate|product|multipl", words):
            yield "{0} * {1}", pair
        if re.search("step|updat|rate|descent", words):
            yield from (("{0} - {2} * {1}", (*pair, number)) for number in numbers[::-1])
    for pair in permutations(latest[:3], 2):
        if any(len(array.shape) == 2 for array in pair):
            yield "{0} @ {1}", pair
    for array in alike[:2]:
        for number in numbers[::-1]:
            yield from (("{1} * {0}", (array, number)), ("{0} / {1}", (array, number)))
            if "softmax" in words or "temperature" in words:
                yield "softmax({0} / {1})", (array, number)


def _for_number(
    target: Mention, arrays: list[Mention], numbers: list[Mention], words: str
) -> Iterator[Attempt]:
    if target.is_word or target.in_grid:
        return
    if arrays:
        own = target.sentence.text
        for template in _named(_FROM_VECTOR, own):
            yield from ((template, (array,)) for array in arrays[::-1][:2])
        for template in _named(_OF_TWO_VECTORS, own):
            yield from ((template, pair[::-1]) for pair in combinations(arrays[::-1][:3], 2))
    is_rooted = "root" in target.sentence.words
    if (
        numbers
        and (is_rooted or rarity(target) > 1.8)
        and not (target.literal and target.literal.hedged and rarity(target) < 2)
    ):
        for template in _named(_OF_NUMBER, words):
            yield from ((template, (n,)) for n in numbers[::-1] if n.value != target.value)

"""What a quote that matches nothing was probably meant to match."""

import re
from collections import Counter

from lessonpress.checks.claims.quoted.prose import Prose
from lessonpress.checks.claims.quoted.quotes import Quote


def nearest_text(prose: Prose, quote: Quote) -> tuple[int, int] | None:
    """The stretch of prose that shares most with the quote."""
    wanted = Counter(re.findall(r"\w+", " ".join(quote.words).lower()))
    words = list(re.finditer(r"\w+", prose.folded))
    spelt = [word[0].lower() for word in words]
    width = wanted.total() + 3 * len(quote.holes) + 2
    best = score = best_end = 0
    seen: Counter[str] = Counter()
    for index, word in enumerate(spelt):
        if word in wanted:
            seen[word] += 1
            score += len(word) * (seen[word] <= wanted[word])
        if index >= width and (dropped := spelt[index - width]) in wanted:
            score -= len(dropped) * (seen[dropped] <= wanted[dropped])
            seen[dropped] -= 1
        if score > best:
            best, best_end = score, index
    if not best:
        return None
    first = next(i for i in range(max(0, best_end - width + 1), len(words)) if spelt[i] in wanted)
    start, end = words[first].start(), words[best_end].end()
    # Widen to the ends of the sentence, where the reworded part may be.
    written = prose.written
    before = re.split(r"\n|[.!?] ", written[max(0, start - 60) : start])[-1]
    after = re.split(r"\n|[.!?] ", written[end : end + 60])[0]
    return start - len(before), end + len(after)

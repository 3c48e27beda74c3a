"""Choose a readable name for a number from the words around it."""

import keyword
from collections.abc import Container, Iterator
from itertools import count

from lessonpress.checks.claims.suggestions.mentions import Mention
from lessonpress.checks.claims.suggestions.wording import ANNOUNCING, EMPTY_WORDS, stem
from lessonpress.numeric.prose.words import wordset
from lessonpress.numeric.scalars import FUNCTIONS
from lessonpress.numeric.units import find_unit

MEASURES = wordset(
    "area bandwidth batch budget capacity charge cost current depth discount distance duration "
    "efficiency energy error force frequency gradient height intensity interest latency length "
    "logits loss margin mass mean memory overhead power pressure price probability probabilities "
    "profit radius rate ratio resistance revenue salary score scores size speed speedup storage "
    "tax temperature throughput time variance velocity voltage volume wage weight weights width"
)
"""Words that are a good name by themselves."""
_BY_KIND = {"information": "size", "money": "amount", "count": "work", "amount": "moles"}
_PER_TIME = {"length": "speed", "money": "pay", "": "frequency"}
_DETERMINERS = wordset("a an the each every one his her their its our your this that s per")
_NO_NOUNS = ANNOUNCING | wordset("say against versus via like single means")
_ADDED_UP = wordset("total altogether together combined overall")
_LEFT_OVER = wordset("left remaining remain remains leaves leaving")


def choose_name(mention: Mention, taken: Container[str], formula: str) -> str:
    """`formula` is the one that gives the number, if it is a result.

    Short words could be read as symbols of equations, so a name has three letters or more.
    """
    options = list(_options(mention))
    if not any(option.startswith(("total_", "remaining_")) for option in options):
        head, signs = min(options, key=len), set(formula) & set("+-*/")
        options += [f"total_{head}"] * bool(signs and signs <= {"+", "*"})
        options += [f"remaining_{head}"] * (signs == {"-"})
    numbered = (f"{options[0]}_{number}" for number in count(2))
    return next(
        name
        for group in (options, numbered)
        for name in group
        if name not in taken and name not in FUNCTIONS and not keyword.iskeyword(name)
        if not find_unit(name)
    )


def _options(mention: Mention) -> Iterator[str]:
    counted = next((word for word in mention.after[:2] if stem(word) == mention.noun), "")
    is_plain = not (mention.quantity.units or mention.is_share or mention.is_array)
    measure = _measure(mention)
    head = counted if is_plain and _is_telling(counted) else measure or _kind(mention)
    qualifiers = [word for word in _qualifiers(mention) if stem(word) != stem(head)]
    if head == "value" and qualifiers:
        head = qualifiers.pop(0)
    qualified = [f"{word}_{head}" for word in qualifiers]
    yield from [head, *qualified] if head in (counted, measure) else [*qualified, head]


def _measure(mention: Mention) -> str:
    """In “the gradients [1, 2] and [3, 4]” the second number shares the first one's word."""
    if mention.text.lower() in ("twice", "half") or mention.after[:1] == ["times"]:
        return ""
    words, listed = [*mention.before[:-5:-1], *mention.after[:2]], mention.sentence.mentions
    if mention.before in ([], ["and"], ["or"]) and mention in listed[1:]:
        words += listed[listed.index(mention) - 1].before[:-3:-1]
    spellings = (form for word in words for form in (word, word.removesuffix("s")))
    return next((word for word in spellings if word in MEASURES), "")


def _kind(mention: Mention) -> str:
    units = mention.quantity.units
    above = [(unit.kind, power) for unit, power in units.items() if power > 0]
    kind, power = above[0] if above else ("", 1)
    if any(unit.kind == "time" and power < 0 for unit, power in units.items()):
        return _PER_TIME.get(kind, "rate")
    if kind:
        return (
            {2: "area", 3: "volume"}.get(power, kind)
            if kind == "length"
            else _BY_KIND.get(kind, kind)
        )
    if mention.is_array:
        return "matrix" if len(mention.shape) > 1 else "vector"
    if mention.is_share or mention.text.lower() == "half" or "/" in mention.text:
        return "share"
    return (
        "factor" if mention.text.lower() == "twice" or mention.after[:1] == ["times"] else "value"
    )


def _qualifiers(mention: Mention) -> Iterator[str]:
    """Words that are likely nouns or adjectives, the nearest first."""
    before, after = mention.before, mention.after
    if not _ADDED_UP.isdisjoint(before[-3:] + after[:3]):
        yield "total"
    if not _LEFT_OVER.isdisjoint(before[-2:] + after[:2]):
        yield "remaining"
    if mention.noun and after and stem(after[0]) != mention.noun and _is_telling(after[0]):
        yield after[0]
    for index in range(len(before) - 1, max(len(before) - 7, -1), -1):
        is_introduced = not _DETERMINERS.isdisjoint(before[max(index - 2, 0) : index])
        is_subject = before[index + 1 : index + 2] in (["of"], ["is"], ["are"]) or len(before) < 3
        is_verb = before[index].endswith("s") and _DETERMINERS.isdisjoint(before[index - 1 : index])
        if (is_introduced or is_subject) and not is_verb and _is_telling(before[index]):
            yield before[index]
    for index, word in enumerate(after[:5]):
        is_object = index and after[index - 1] in _DETERMINERS - {"s"} | {"of", "in", "on", "for"}
        is_measured = index == 1 and mention.quantity.units and not word.endswith("s")
        if (is_object or is_measured) and _is_telling(word):
            yield word


def _is_telling(word: str) -> bool:
    is_empty = (
        word in EMPTY_WORDS
        or word in _NO_NOUNS
        or word.endswith(("ed", "ing", "ly"))
        or find_unit(word)
    )
    return 2 < len(word) < 20 and word.isidentifier() and not is_empty

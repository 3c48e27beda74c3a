"""The English words that hint at how a number was computed."""

import re
from functools import lru_cache

from lessonpress.numeric.numbers import COUNT_WORDS
from lessonpress.numeric.prose.words import CLAUSE_WORDS, HEDGES, OWNERS, PREPOSITIONS, wordset

WORD = re.compile(r"[^\W\d_]+")
EMPTY_WORDS = (
    CLAUSE_WORDS
    | PREPOSITIONS
    | OWNERS
    | HEDGES
    | set(COUNT_WORDS)
    | wordset(
        "this s t i him them our your its do does did how many much what who only just up out off "
        "more less times some any other such very still already exactly number amount half twice "
        "total altogether together e g ll ve re my me us here"
    )
)
"""These say nothing about what a number counts."""

CONCLUDING = wordset(
    "so therefore thus hence means total altogether overall together combined leaves leaving "
    "gives giving yields implies becomes result comes would"
)
"""A sentence with one of these tends to state a result."""
LINKING = CONCLUDING | wordset("which that or then now each per every")
"""These tie a statement to what came before."""
ANNOUNCING = wordset(
    "is are was were be gives giving yields takes needs totals becomes leaves occupies makes "
    "costs lasts uses has have or get gets to"
)
"""A result tends to come just after one of these."""
SUPPOSING = wordset("if suppose assume assuming say given with let consider since because")
"""What follows one of these tends to be given."""
RATE = wordset("each per every apiece times rate twice half")

CUES = {
    "sum": wordset(
        "total totals altogether together combined all both sum plus overall add adds added adding "
        "more extra additional another now older longer increase increases accumulate"
    ),
    "difference": wordset(
        "left leaves leaving remain remains remaining remainder rest difference less fewer minus "
        "more than saves save saving change profit younger shorter still after other net lost "
        "increase increased decrease decreased spare free"
    ),
    "product": wordset("times each per every cost costs area volume of twice worth product"),
    "quotient": wordset(
        "each per every average split divided share shared equally evenly ratio rate speed takes "
        "take fits fit faster slower speedup times x percent percentage fraction lasts"
    ),
    "mean": wordset("mean average averages averaging"),
    "rise": wordset(
        "more increase increased increases rise rises rose up grows grew growth higher larger tax "
        "raise markup gain overhead interest tip"
    ),
    "fall": wordset(
        "less decrease decreased decreases fall falls fell down drop drops lower off discount "
        "reduced reduction saving saves cut fewer smaller left remaining rest decline"
    ),
    "square": wordset("square squared area quadratic"),
}
"""By the kind of operation."""

FACTOR_WORDS = {
    **dict.fromkeys(wordset("double doubles doubled doubling halve halves halved halving"), 2),
    **dict.fromkeys(wordset("pair pairs both couple twins"), 2),
    **dict.fromkeys(wordset("triple triples tripled tripling thrice threefold"), 3),
    **dict.fromkeys(wordset("quadruple quadruples quadrupled fourfold quarter quarters"), 4),
    **dict.fromkeys(wordset("dozen dozens"), 12),
}
"""Words that stand for a factor, though they are no number."""
CALENDAR_FACTORS = {
    ("week", "day"): 7,
    ("year", "month"): 12,
    ("year", "week"): 52,
    ("year", "day"): 365,
    ("month", "day"): 30,
    ("month", "week"): 4,
    ("day", "hour"): 24,
    ("hour", "minut"): 60,
    ("minut", "second"): 60,
}
"""By the stems of two periods that a text speaks of."""
_PERIODS = {"daily": "day", "weekly": "week", "monthly": "month", "hourly": "hour"}
_PERIODS |= {"yearly": "year", "annual": "year", "annually": "year", "feet": "foot"}


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Enough to make `boxes` meet `box`, and `earned` meet `earns`."""
    word = _PERIODS.get(word := word.lower(), word)
    return re.sub(r"(?<=\w{3})(?:ies|ing|ed|es|(?<!s)s|e|(?<![aeo])y)$", "", word)


def stems(words: list[str]) -> frozenset[str]:
    return frozenset([stem(word) for word in words if word not in EMPTY_WORDS])


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower())

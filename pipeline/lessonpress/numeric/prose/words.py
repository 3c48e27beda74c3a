"""The English words that change how the numbers around them are read."""

from lessonpress.numeric.numbers import COUNT_WORDS, PART_WORDS, SCALE_WORDS


def wordset(words: str) -> frozenset[str]:
    return frozenset(words.split())


CLAUSE_WORDS = wordset(
    "is are was were be been being has have had so then thus hence therefore because since as "
    "and or but while whereas where when if unless which that that's that’s it it's it’s he she "
    "they we you there gives give giving yields yield makes means get gets got equals leaving "
    "would will can could should must becomes i.e e.g also now check note namely indeed not "
    "never no"
)
"""These end the nouns after a number: what follows them is another statement."""

PREPOSITIONS = wordset(
    "of in on at to for from with by over after before during than into across within under "
    "between about per each every the a an"
)

AMOUNT_VERBS = wordset("need needs take takes use uses hold holds contains requires costs occupies")
"""The number after one of these is an amount, and names nothing."""

OWNERS = wordset("the his her their its those these all another")
HEADINGS = wordset(
    "Day Week Month Year Step Part Example Problem Question Exercise Case Round Section Chapter "
    "Figure Table Lesson Option Level Item ISBN"
)
"""The number after one of these is a name: `Day 3:40 + 2`, `Week 2 - 5 × 3`."""

CONNECTIVES = wordset("of at than off by from to and less per into over choose x xor")
"""Between two numbers these may stand for an operation: `3 boxes of 4 + 2`."""

FUNCTION_WORDS = wordset(
    "twice thrice root roots cube logarithm sine cosine tangent sec cosec erf factorial reciprocal "
    "inverse minus negative derivative integral complement"
)
"""Just before a formula these apply to it: `the square root of 9 + 16`."""
SCALING_WORDS = wordset("double triple quadruple halve half times plus log")
"""These may apply to it, or may be prose."""
OPERATOR_WORDS = wordset("add subtract take away less over lots groups sets of xor more than by")
"""A phrase of nothing else between two numbers is an operation: `3 lots of 4`."""

HEDGES = wordset("about approximately approx roughly around nearly almost circa")

SCALES = (
    SCALE_WORDS
    | {word + "s": SCALE_WORDS[word] for word in ("dozen", "million", "billion", "trillion")}
    | dict.fromkeys(("mn", "mln", "mio", "millionen", "millones", "млн", "مليون"), 10**6)
    | dict.fromkeys(("bn", "bln", "mrd", "milliard", "milliards", "milliarde", "milliarden"), 10**9)
    | dict.fromkeys(("lakh", "lakhs", "lac", "lacs"), 10**5)
    | {"тыс": 1000, "ألف": 1000, "آلاف": 1000, "млрд": 10**9, "مليار": 10**9}
    | {"tn": 10**12, "trn": 10**12, "crore": 10**7, "crores": 10**7, "quintillion": 10**18}
)
SCALE_LETTERS = {"k": 10**3, "K": 10**3, "M": 10**6, "G": 10**9, "B": 10**9, "T": 10**12}
MONEY_LETTERS = SCALE_LETTERS | {"m": 10**6, "b": 10**9, "MM": 10**6}

PLACE_NOUNS = wordset(
    "ones ten tens hundreds thousands half halves twice doubled tripled halved repeating recurring "
    "millionths billionths grand mil mill bil factorial root am o'clock o’clock"
) | {word + "s" for word in PART_WORDS if word != "quarter"}
"""Nouns that change the value of the number before them: `7 tenths`."""
VALUED_NOUNS = (
    PLACE_NOUNS
    | wordset("quarter quarters dime dimes nickel nickels penny pennies")
    | set(COUNT_WORDS)
)
"""Nouns that have a value of their own, which we do not count."""

MEASURE_NOUNS = wordset(
    "gig meg tera giga mega milli micro nano thou nat dit hartley octet dword qword dB dBm "
    "dBW decibel neper quid buck penny peso franc yuan rand semester trimester millennium "
    "millennia jiffy jiffie cubit carat dram erg dyne gauss poise therm curie Gy lumen lux candela "
    "rev revolution grad gradian Gig Meg Ki Mi Gi Ti Ko Mo Go MP CAD AUD NZD CHF CNY RMB HKD SGD "
    "MXN BRL BTC ETH"
)
"""Units that we do not convert, in the singular. They never stand for another unit."""

INFIX_WORDS = {
    ("plus",): "+",
    ("minus",): "-",
    ("times",): "×",
    ("x",): "×",
    ("X",): "×",
    ("х",): "×",
    ("mod",): "mod",
    ("modulo",): "mod",
    ("divided", "by"): "÷",
    ("multiplied", "by"): "×",
    ("out", "of"): "÷",
    ("choose",): "choose",
}
INFIX_STARTS = frozenset(words[0] for words in INFIX_WORDS)
POWER_WORDS = {"squared": 2, "cubed": 3}
UNIT_POWER_WORDS = {"square": 2, "sq": 2, "cubic": 3, "cu": 3}

"""Commands that are no more than other commands. A lesson or course may define any of them anew."""

from lessonpress.readers.latex.styles import styled

_OPERATORS = "arccot arccsc arcsec arccosh arcsinh arctanh csch diag erf lcm rank sech sgn tr Tr"
_IGNORED = """allowbreak boldmath centering displaybreak hfil hfill noindent nobreak protect qedhere
    unboldmath"""
_IGNORED_WITH_ARGUMENT = "cline leftroot require uproot usepackage"
_SECOND_ARGUMENT = "class cssId href htmlClass htmlData htmlId htmlStyle style"
_GREEK = "alpha beta gamma delta epsilon eta theta lambda mu nu pi rho sigma tau phi omega"
_SYMBOLS = {
    "AA": "Å", "angstrom": "Å", "celsius": "°C", "cent": "¢", "euro": "€", "micro": "µ", "ohm": "Ω",
    "permil": "‰", "perthousand": "‰", "textmu": "µ", "textohm": "Ω", "textpm": "±",
    "textcelsius": "°C", "texttimes": "×", "textquotesingle": "'",
    "TeX": "TeX", "LaTeX": "LaTeX", "KaTeX": "KaTeX",
}  # fmt: skip
_SYNONYMS = {
    "centerdot": "cdot", "dotsb": "cdots", "dotsc": "ldots", "dotsi": "cdots", "dotsm": "cdots",
    "dotso": "ldots", "hdots": "ldots", "mathellipsis": "ldots", "intop": "int", "smallint": "int",
    "nshortmid": "nmid", "nshortparallel": "nparallel", "shortmid": "mid", "sdot": "cdot",
    "shortparallel": "parallel", "smallfrown": "frown", "smallsmile": "smile", "qed": "square",
    "smallsetminus": "setminus", "thickapprox": "approx", "thicksim": "sim", "varpropto": "propto",
    "mathds": "mathbb", "mathbfit": "boldsymbol", "mathsl": "mathit", "mit": "it", "sl": "it",
    "em": "it", "scr": "cal", "strut": "mathstrut", "overarc": "overparen", "vb": "mathbf",
    "overlinesegment": "overline", "underlinesegment": "underline", "grad": "nabla",
    "cr": "\\", "tabularnewline": "\\", "framebox": "fbox", "textsl": "textit", "cross": "times",
    **dict.fromkeys(("hbox", "mbox", "makebox", "textmd", "textnormal", "textup"), "text"),
    **{f"var{name}": name for name in ("liminf", "limsup")},
    **{f"up{name}": name for name in _GREEK.split()},
}  # fmt: skip

COMMANDS = {
    **{name: f"\\{other}" for name, other in _SYNONYMS.items()},
    **{name: f"\\text{{{text}}}" for name, text in _SYMBOLS.items()},
    **{name: f"\\operatorname{{{name}}}" for name in _OPERATORS.split()},
    **{name: f"\\mathbb{{{name}}}" for name in "CQ"},
    **dict.fromkeys(_IGNORED.split(), ""),
    **dict.fromkeys(_SECOND_ARGUMENT.split(), "{#2}"),
    **dict.fromkeys(("ensuremath", "mathnormal", "vcenter", "vbox"), "{#1}"),
    **dict.fromkeys(("nicefrac", "sfrac"), r"{}^{#1}\!/\!{}_{#2}"),
    **dict.fromkeys(("intertext", "shortintertext"), r"\rlap{#1}\\"),
    **{f"math{side}lap": styled(f"lap:{side}", "#1") for side in "lcr"},
    **{f"{side}lap": styled(f"lap:{side}", r"\text{#1}") for side in "lcr"},
    "lefteqn": r"\mathrlap{#1}",
    "varinjlim": r"\operatorname*{inj\,lim}",
    "varprojlim": r"\operatorname*{proj\,lim}",
    "textsuperscript": r"{}^{\text{#1}}",
    "textsubscript": r"{}_{\text{#1}}",
    "textcircled": styled("circle:", r"\text{#1}"),
    "cancelto": r"\cancel{#2}^{#1}",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "pmatrix": r"\begin{pmatrix}#1\end{pmatrix}",
    "matrix": r"\begin{matrix}#1\end{matrix}",
    "cases": r"\begin{cases}#1\end{cases}",
    "url": r"\texttt{#1}",
    "dd": r"\mathrm{d}",
    "vu": r"\hat{\mathbf{#1}}",
    "curl": r"\nabla\times",
    "laplacian": r"\nabla^2",
    "qq": r"\quad\text{#1}\quad",
}
DISCARDING = (*_IGNORED_WITH_ARGUMENT.split(), "vspace")
DELIMITED = {
    "abs": (r"\lvert", r"\rvert"),
    "norm": (r"\lVert", r"\rVert"),
    "expval": (r"\langle", r"\rangle"),
}
SIZES = {
    "tiny": 50, "sixptsize": 60, "scriptsize": 70, "footnotesize": 80, "small": 90,
    "normalsize": 100, "large": 120, "Large": 144, "LARGE": 173, "huge": 207, "Huge": 249,
}  # fmt: skip

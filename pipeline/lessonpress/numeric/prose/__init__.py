"""The parser for maths as it is printed: in prose, in code spans and in TeX.

`tex.tokenize` and `punctuation` make the tokens. `cursor`, `labels`, `literals`, `operands`,
`factors` and `parser` are one recursive-descent parser, in which each class extends the one before.
It never fails: what it cannot read is noted on the `Side`.
"""

"""Text to chains of parsed sides. Each parser class extends the one before it.

`cursor`, `labels`, `literals`, `operands`, `factors` and `parser` make one recursive-descent
parser. It never backtracks and never fails: what it cannot read is noted on the `Side`.
"""

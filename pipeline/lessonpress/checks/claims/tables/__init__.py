"""Claims in tables: totals, shares, and columns that follow from others."""

"""Numbers, units, the expression tree, its evaluator and the comparison."""

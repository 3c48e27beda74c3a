"""A small, bounded subset of Python syntax over NumPy values. Nothing is passed to `eval`."""

"""The extractor for printed equations, such as `6 × 7 = 42`."""

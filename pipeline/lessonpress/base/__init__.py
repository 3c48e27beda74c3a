"""Diagnostics, source text, YAML and JSON with positions, limits and the cache."""

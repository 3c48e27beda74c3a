"""Compute figures and explorers. This needs NumPy, so it is imported on need."""

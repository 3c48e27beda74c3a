"""The project's own Python: runnable blocks, and the functions that checks call."""

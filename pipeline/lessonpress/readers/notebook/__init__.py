"""Jupyter notebooks, read with their stored output and never run."""

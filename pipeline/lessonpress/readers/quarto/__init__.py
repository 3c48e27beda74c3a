"""Quarto, and the parts of Pandoc's Markdown that it builds on."""

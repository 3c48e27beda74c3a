"""Figures and explorers as SVG and HTML."""

"""Markup that parses, but would not give the page that its author meant."""

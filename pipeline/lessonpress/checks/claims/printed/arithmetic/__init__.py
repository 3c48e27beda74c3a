"""Formulas and their values, with units."""

"""Checks return findings and values, and never change a lesson."""

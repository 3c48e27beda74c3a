"""Checks that read their numbers out of the prose."""

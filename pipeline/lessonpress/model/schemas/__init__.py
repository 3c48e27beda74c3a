"""Validation against the files in schemas/, and the record as the Python interface gives it."""

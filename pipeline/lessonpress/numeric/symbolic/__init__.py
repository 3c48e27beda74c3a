"""Formulas with letters in them, as functions of those letters: identities and calculus."""

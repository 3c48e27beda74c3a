"""A lesson's own part of its page."""

"""The pages, and the parts of pages, that depend on the whole course."""

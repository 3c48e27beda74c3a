"""The stages of a build, with their workers, search indexes and the swap."""

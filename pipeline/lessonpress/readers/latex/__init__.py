"""The LaTeX that people write and math-core lacks, rewritten into what it has."""

"""From parsed sides to verdicts."""

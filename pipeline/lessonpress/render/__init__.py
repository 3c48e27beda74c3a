"""HTML for readers and files for agents. Rendering gives no verdicts."""

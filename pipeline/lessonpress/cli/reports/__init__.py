"""One report in several formats, all drawn from the same diagnostics."""

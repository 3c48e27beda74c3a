"""`lessonpress serve`: watch the sources, rebuild, and tell open pages."""

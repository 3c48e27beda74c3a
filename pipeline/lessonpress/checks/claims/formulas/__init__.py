"""Comments that name a number, or check it with a formula."""

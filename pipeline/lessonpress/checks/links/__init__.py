"""Internal links, and the files that pages load."""

"""`lessonpress mcp`: serve a verified site to an agent."""

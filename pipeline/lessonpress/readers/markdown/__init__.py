"""One markdown-it parse with source positions, and a module for each construct."""

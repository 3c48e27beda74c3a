"""What the readers of MyST, Quarto and notebooks share. Each translates to lesson Markdown."""

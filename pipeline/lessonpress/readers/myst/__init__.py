"""MyST: directives, roles and targets."""

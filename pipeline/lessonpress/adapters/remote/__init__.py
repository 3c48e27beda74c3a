"""Built sites and other hosts: `verify`, `import` and `links`."""

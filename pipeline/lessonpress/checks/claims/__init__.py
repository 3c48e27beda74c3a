"""Find numerical claims and give each a verdict."""

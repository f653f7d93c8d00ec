"""The Compare tab, the rankers behind it, and learning while the user labels."""

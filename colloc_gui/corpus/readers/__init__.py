"""One reader for each corpus format."""

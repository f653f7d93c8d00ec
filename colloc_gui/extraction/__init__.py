"""A corpus to candidates, their occurrences and counts, and context vectors."""

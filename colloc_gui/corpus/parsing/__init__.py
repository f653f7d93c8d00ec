"""Tag and parse a corpus with spaCy, an optional extra."""

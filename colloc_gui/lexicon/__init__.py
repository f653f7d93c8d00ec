"""Word sketches, natural forms, good examples and dictionary entries."""

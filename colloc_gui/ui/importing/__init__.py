"""How the corpus files are read: the preview, what was skipped, and the subcorpus."""

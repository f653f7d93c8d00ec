"""The Corpus tab: the files, the extraction settings and the cache."""

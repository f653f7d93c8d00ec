"""The whole run from corpus files to a scored table, in cached stages."""

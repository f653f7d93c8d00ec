"""The Annotate tab: one candidate at a time, from a queue."""

"""Scores and labels to curves, rankers and annotation queues."""

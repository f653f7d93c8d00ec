"""The Candidates tab: the table, its filters, the annotation pane and the live curves."""

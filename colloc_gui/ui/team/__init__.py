"""Working with others and over time: agreement, packages, import, export, history and backups."""

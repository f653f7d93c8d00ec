"""The project file: labels, agreement, import and export."""

"""The functions that `colloc_gui` offers to programs."""

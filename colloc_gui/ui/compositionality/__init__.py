"""The Compositionality tab."""

"""The "Tag and parse" dialog."""

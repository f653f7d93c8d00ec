"""Files to a corpus of integer columns, and the way back to text."""

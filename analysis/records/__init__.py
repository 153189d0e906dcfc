"""Reading, checking and writing the records of matches, as JSON and as text."""

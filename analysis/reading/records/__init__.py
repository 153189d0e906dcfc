"""Reading and checking the records of matches, as JSON and as text."""

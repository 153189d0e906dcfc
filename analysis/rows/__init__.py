"""`simulate`: rows of facts, as a DataFrame or a file."""

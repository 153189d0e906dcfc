"""The verbs that play many matches, written once for both games."""

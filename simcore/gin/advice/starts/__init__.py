"""Matches that begin at a given start, and the record of their moves."""

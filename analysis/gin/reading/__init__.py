"""Gin's typed positions, records and score sheets."""

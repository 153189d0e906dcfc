"""Gin's cards, positions and matches."""

"""Gin's `sheet`."""

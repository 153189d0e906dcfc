"""Gin's `replay`, and its records."""

"""Gin's side of `check`."""

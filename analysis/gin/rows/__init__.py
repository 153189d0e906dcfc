"""Gin's side of `simulate`."""

"""Gin's side of practice."""

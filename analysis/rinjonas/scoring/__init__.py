"""Rinjonas's side of `hand`, `replay` and `sheet`."""

"""Rinjonas's side of `check`."""

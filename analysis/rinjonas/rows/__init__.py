"""Rinjonas's side of `simulate`."""

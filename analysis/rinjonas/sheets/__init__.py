"""Rinjonas's `sheet`."""

"""Rinjonas's `replay`, and its records."""

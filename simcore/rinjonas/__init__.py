"""Rinjonas."""

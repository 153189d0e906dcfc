"""Rinjonas's cards, positions and matches."""

"""Rinjonas's side of practice."""

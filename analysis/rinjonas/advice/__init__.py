"""Rinjonas's side of `advise`, `decide`, `decisions` and `review`."""

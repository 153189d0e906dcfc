"""Gin's side of `advise`, `decide`, `decisions` and `review`."""

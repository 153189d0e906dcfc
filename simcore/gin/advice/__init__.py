"""Judging one decision: the worlds that a view allows, and how moves turn out in them."""

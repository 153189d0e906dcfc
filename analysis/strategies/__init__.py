"""Strategies: the built-in ones, users' own, and how they are named."""

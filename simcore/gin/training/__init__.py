"""Hands that a learning network plays, and the lessons that they give."""

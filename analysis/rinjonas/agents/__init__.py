"""Rinjonas for other programs."""

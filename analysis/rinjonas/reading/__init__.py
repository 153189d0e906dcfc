"""Rinjonas's typed positions, records and score sheets."""

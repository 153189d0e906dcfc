"""Showing and saving: results as text, HTML and pictures; progress; files written whole."""

"""Gin for other programs: its environment, and a bot for OpenSpiel."""

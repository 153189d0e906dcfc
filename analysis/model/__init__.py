"""Checked values: games, rules, strategies, positions, records, metrics and estimates."""

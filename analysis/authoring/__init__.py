"""Users' own strategies: `replaces`, `check`, `strategies` and the helpers."""

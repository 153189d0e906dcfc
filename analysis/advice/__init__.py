"""Valuing moves by rollouts: `advise`, `decide`, `decisions`, `review` and `search`."""

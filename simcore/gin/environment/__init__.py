"""A match for learning agents: numbered actions, and a view as numbers."""

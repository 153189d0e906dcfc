"""The strategies that play by a network."""

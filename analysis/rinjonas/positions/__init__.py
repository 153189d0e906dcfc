"""A Rinjonas position, from a player's words and into them."""

"""A Gin position, from a player's words and into them."""

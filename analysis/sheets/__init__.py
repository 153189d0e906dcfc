"""What `sheet` shares between the games: reading score tables, and the evening's result."""

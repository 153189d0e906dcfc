"""Practice: the table with its tutor and drills, and the environments."""

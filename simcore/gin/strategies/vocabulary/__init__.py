"""The terms that describe a position or a move, for strategies and for rows alike."""

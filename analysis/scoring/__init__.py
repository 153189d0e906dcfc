"""`replay` and `sheet`: real or simulated play, scored and shown."""

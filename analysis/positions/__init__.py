"""What one seat knows, and what the games share in reading that from a person."""

"""What a recorded deal was worth."""

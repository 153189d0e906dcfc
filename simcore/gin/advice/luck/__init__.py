"""What the deal and the draws of a recorded hand were worth."""

"""Learning a strategy from simulated play."""

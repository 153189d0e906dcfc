"""The weights of all that is learned, as data."""

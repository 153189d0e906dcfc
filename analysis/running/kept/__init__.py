"""A kept run's folder: its manifest, its parts and its fingerprint."""

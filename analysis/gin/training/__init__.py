"""This game's side of `train`."""

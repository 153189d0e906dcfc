"""The loops of training that numpy has no quick form for."""

"""Fits the weights of Rinjonas's `expert`."""

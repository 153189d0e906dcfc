"""Kernels for advice: the worlds that fit a view, and how each move turns out in them."""

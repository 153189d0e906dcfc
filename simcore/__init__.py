"""The compiled core. Private: use it through `analysis`."""

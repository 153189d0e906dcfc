"""All that a person touches: `from analysis import gin, rinjonas`."""

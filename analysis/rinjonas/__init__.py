"""The verbs of rinjonas."""

from analysis.rinjonas.verbs import compare, replaces, rules, strategies, strategy

__all__ = ["compare", "replaces", "rules", "strategies", "strategy"]

"""The verbs of gin."""

from analysis.gin.verbs import compare, replaces, rules, strategies, strategy

__all__ = ["compare", "replaces", "rules", "strategies", "strategy"]

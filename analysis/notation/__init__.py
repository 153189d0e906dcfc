"""Cards as people type them, read into canonical names such as "TH" and "AS"."""

from analysis.notation.reader import read_card, read_cards
from analysis.notation.tokens import LONGEST_TEXT

__all__ = ["LONGEST_TEXT", "read_card", "read_cards"]

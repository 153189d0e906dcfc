"""Cards as people type them, read into canonical names such as "TH" and "AS"."""

from analysis.notation.reader import LONGEST_TEXT, read_card, read_cards

__all__ = ["LONGEST_TEXT", "read_card", "read_cards"]

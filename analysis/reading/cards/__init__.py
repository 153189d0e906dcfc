"""Cards as people type them, read into canonical names such as "TH" and "AS"."""

from analysis.reading.cards.reader import read_card, read_cards
from analysis.reading.cards.tokens import LONGEST_TEXT, Cards, joined

__all__ = ["LONGEST_TEXT", "Cards", "joined", "read_card", "read_cards"]

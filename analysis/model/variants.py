"""Ways to play that cardlab does not, so that a refusal can say so."""

import re

from analysis.errors import InputError, quoted

_NAMED = {
    r"aces?(are|is)?high|highaces?|corner|wrap|acelow|lowace": "a high ace",
    r"joker|wild": "play with jokers or wild cards",
    r"handsize|dealsize|cardsdealt|(deal|cards)(of)?(\d|eleven)|(\d|seven|eleven)cards?": (
        "a deal of another size"
    ),
    r"^(num|n|two|double)?(deck|pack)s?$": "play with another pack",
    r"^(num|n)?players$|partner|^teams?$|(three|four)(handed|player)": (
        "play with another number of players"
    ),
}


def not_played(variant: str) -> str:
    return f"{variant} is a variant that cardlab does not play"


def refuse_variant(words: object) -> None:
    """For a rule or a line that is about to be refused as unknown."""
    letters = re.sub(r"[\W_]", "", str(words).lower())
    for pattern, variant in _NAMED.items():
        if re.search(pattern, letters):
            raise InputError(f"{quoted(words)}: {not_played(variant)}")

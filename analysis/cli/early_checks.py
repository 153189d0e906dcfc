"""Mistyped cards and numbers, refused as the verb would, but before the game is loaded."""

from collections.abc import Collection, Mapping
from typing import Any

from analysis.errors import blaming
from analysis.reading.cards.tokens import read_phrases
from analysis.reading.sizes import read_number, read_seed, read_workers

_SIZES = "matches", "hands", "deals", "moves", "positions", "worlds"
_FORGOTTEN = "?"


def check_early(given: Mapping[str, Any], card_options: Collection[str]) -> None:
    def check_cards(typed: str | list[str]) -> None:
        text = typed if isinstance(typed, str) else " ".join(typed)
        if _FORGOTTEN not in text:
            read_phrases(text, given.get("suit_order"))

    for name, typed in given.items():
        if not typed:
            continue
        if name == "cards" or (name == "start" and "record" in given):  # train's is a strategy
            check_cards(typed)
        elif name in card_options:
            with blaming("--" + name.replace("_", "-")):
                check_cards(typed)
        elif name in _SIZES:
            read_number(name, typed)
        elif name == "seed":
            read_seed(typed)
        elif name == "workers":
            read_workers(typed)

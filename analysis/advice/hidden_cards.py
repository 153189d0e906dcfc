"""Where the cards are that a seat cannot see, by their share of the sampled worlds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.advice.worlds import Worlds
from analysis.blocks import Block, Grid, Heading
from analysis.model.estimate import Estimate, Sample
from simcore.cards import RANKS, SUITS
from simcore.records import Array

WORLDS = 2_000
_BITS = 63


@dataclass(frozen=True)
class HiddenCards:
    chances: dict[str, dict[str, Estimate]]
    """By holder and card. A card that a holder never had is left out."""
    examples: list[dict[str, str]]

    def to_dict(self) -> dict[str, Any]:
        return {
            holder: {card: chance.to_dict() for card, chance in cards.items()}
            for holder, cards in self.chances.items()
        }

    def example_blocks(self) -> Iterator[Block]:
        if self.examples:
            yield Heading("Likely hands, drawn from those that fit the play")
            yield Grid(list(self.examples[0]), [list(each.values()) for each in self.examples])

    def blocks(self, opponents: str) -> Iterator[Block]:
        shown = {card for cards in self.chances.values() for card in cards}
        if not shown:
            return
        ranks = [rank for rank in RANKS if any(card[0] == rank for card in shown)]
        widest = max(each.half_width for cards in self.chances.values() for each in cards.values())
        yield Heading("Where the hidden cards are")
        yield (
            f"In percent, each ±{100 * widest:.0f} at most, if the play so far was that of "
            f"{opponents}. Against someone who plays otherwise, trust the extremes less."
        )
        rows = [
            (holder * (suit == SUITS[0]), suit, *(_cell(cards.get(rank + suit)) for rank in ranks))
            for holder, cards in self.chances.items()
            for suit in SUITS
        ]
        yield Grid(("", "", *ranks), rows, "llr")


def _cell(chance: Estimate | None) -> str:
    if chance is None:
        return "."
    percent = round(100 * chance.mean)
    # Only what held in every world reads as certain.
    return str(min(max(percent, 1), 100 if chance.mean == 1 else 99))


def _chance(held: int, worlds: int) -> Estimate:
    share = held / worlds
    variance = share * (1 - share)
    return Sample(worlds, share, worlds * variance, variance).rate()


def _likely(holdings: Array) -> list[tuple[int, ...]]:
    """Those, in the order drawn, whose cards lie in likelier places than usual."""
    held = holdings[..., None] >> np.arange(_BITS) & 1
    fits = (held * held.mean(axis=0)).sum(axis=(1, 2))
    return list(dict.fromkeys(map(tuple, holdings[fits >= np.median(fits)].tolist())))


def hidden_cards(worlds: Worlds, holdings: Array, shown: int) -> HiddenCards:
    """With so many of the holdings as examples."""
    chances = {
        holder: {
            name: _chance(held, len(holdings))
            for card, name in worlds.position.names.items()
            if (held := int(np.count_nonzero(sets >> card & 1)))
        }
        for holder, sets in zip(worlds.HOLDERS, holdings.T, strict=True)
    }
    examples = [
        {
            who: worlds.describe_holding(held)
            for who, held in zip(worlds.HOLDERS, row, strict=True)
            if held
        }
        for row in (_likely(holdings)[:shown] if shown else ())
    ]
    return HiddenCards({holder: cards for holder, cards in chances.items() if cards}, examples)

"""The deals of a record of Rinjonas, which are all the chance that the game has."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from analysis.advice.card_luck import CardLuck, Chance
from analysis.advice.opponents import by_share
from analysis.model.record import Record
from analysis.model.strategy import Strategy
from analysis.reading.read_position import UNKNOWN
from analysis.rinjonas.model.cards import card_names, naming
from analysis.rinjonas.model.match import so_far
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating
from simcore.bits import NO_CARD
from simcore.records import Array, blank
from simcore.rinjonas.advice.luck import weigh_deal
from simcore.rinjonas.pack import CARD_NAMES, PACK
from simcore.rinjonas.rows import MatchRow
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.table import Table
from simcore.rng import derive

_WEIGH = SeatedKernel(weigh_deal)
_SLIPS = 0.1
"""Without them a judge plays a deal in just one way, whose accidents would pass for luck."""


class RinjonasLuck(CardLuck):
    WORLDS = 5_000
    UNIT = "cents"
    DECIMALS = 1
    TURNED = "turned"

    def __init__(self, record: Record, judge: Strategy | None = None) -> None:
        super().__init__(record, judge)
        self._decks = [self._deck(*each) for each in enumerate(record.deals)]
        if len(self.starts) > len(self._decks):
            self._decks.append(np.full_like(PACK, NO_CARD))
        self._banked = so_far(record)["fines"]

    def _deck(self, place: int, deal: Mapping[str, Any]) -> Array:
        """As it lay, with the turned card on top."""
        # Of a hand given in part, the cards that are known are no fair sample.
        hands = {seat: cards for seat, cards in enumerate(deal["hands"]) if UNKNOWN not in cards}
        self.left_out["dealt hand", "with unknown cards"] += SEATS - len(hands)
        if hands and "position" not in deal:
            shown = {seat: " ".join(cards) for seat, cards in hands.items()}
            self.counted.append(Chance(place, None, deal["turned"], shown))
        deck, stepper = np.full_like(PACK, NO_CARD), self.record.rules.stepper()
        stepper.deal(deal["dealer"], PACK)  # in order, so that each card tells its own place
        for seat, cards in hands.items():
            served = card_names(stepper.table["dealt"][seat], naming(stepper.table))
            turned_first = sorted(cards, key=lambda card: card != deal["turned"])
            deck[sorted(map(CARD_NAMES.index, served))] = list(map(CARD_NAMES.index, turned_first))
        deck[0] = CARD_NAMES.index(deal["turned"])
        return deck

    @property
    def result(self) -> Sequence[float]:
        return self.record.data["cents"]

    def _weigh(self, place: int, judges: Seating, seed: int, first: int, count: int) -> Array:
        cents, spare = np.empty((count, 2, SEATS)), (blank(Table, 1), blank(MatchRow, 1))
        deal = self.starts[place].table, self._decks[place], _SLIPS, spare
        _WEIGH(judges, seed, *deal, seed, first, cents)
        return cents

    def weigh(self, seed: int, first: int, count: int) -> Array:
        cents = np.stack(
            [
                start.judges.gather(
                    by_share(partial(self._weigh, place)), derive(seed, place), first, count
                )
                for place, start in enumerate(self.starts)
            ]
        )
        shuffled, real = cents[:, :, 0], cents[:, :, 1]
        luck = [real[each.deal] - shuffled[each.deal] for each in self.counted]
        return np.stack([*luck, real[-1] + self._banked], axis=1)

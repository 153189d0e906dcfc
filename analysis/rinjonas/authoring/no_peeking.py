"""Rinjonas's side of `check`: exchanging the cards that a seat has not seen."""

from collections.abc import Sequence
from random import Random
from typing import Any

from analysis.authoring.no_peeking import Redeal, Step
from simcore.bits import NO_CARD
from simcore.cards import as_set, members
from simcore.records import Array
from simcore.rinjonas.pack import RENUMBERED
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.table import shown_voids
from simcore.rinjonas.tricks import may_lay_aside
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, LEAD

_ASIDE = SEATS
"""The cards laid aside, as one more holder after the seats."""
_SWAPS_TRIED = 60


def _voids(steps: Sequence[Step]) -> list[int]:
    """By seat, the cards with which one of its plays would have been a revoke."""
    voids, led = [0] * SEATS, NO_CARD
    for step in steps:
        if step.decision == LEAD:
            led = step.move
        elif step.decision == FOLLOW:
            voids[step.seat] |= shown_voids(led, step.move)
    return voids


class RinjonasRedeal(Redeal):
    TRIAL_RULES = (
        "rinjonas",
        "reunion:at_most_one_ten=true",
        "rinjonas:ten_low=true,trickless_forfeits=true,bower_fine_only_led=true",
    )
    ENDING = ("aside", "plays")

    def restore_score(self, logged: Any) -> None:
        self.table["totals"] = logged["totals"] - logged["points"]
        self.table["dashes"] = logged["dashes"] - logged["deal_dashes"]

    def exchange(self, steps: Sequence[Step], seat: int, rng: Random) -> tuple[Array, list[int]]:
        table, voids = self.table, _voids(steps)
        deck, dealer = table["deck"].copy(), int(table["dealer"])
        numbers = RENUMBERED[int(table["rules"]["ten_low"]), table["trumps"]]
        held = [int(cards) for cards in (*table["hands"], table["aside"])]
        known = (seat, _ASIDE) if seat == dealer else (seat,)
        holders = [holder for holder, cards in enumerate(held) if cards and holder not in known]

        def may_hold(holder: int, cards: int) -> bool:
            if holder == _ASIDE:
                return may_lay_aside(table["rules"], cards, cards)
            return not cards & voids[holder]

        for _ in range(_SWAPS_TRIED if len(holders) > 1 else 0):
            pair = rng.sample(holders, 2)
            cards = [rng.choice(members(held[holder])) for holder in pair]
            # All saw the turned card go to the dealer, but not whether it was laid aside.
            stays_with_dealer = set(pair) == {dealer, _ASIDE}
            if table["turned"] in cards and not stays_with_dealer:
                continue
            if all(may_hold(holder, held[holder] ^ as_set(cards)) for holder in pair):
                for holder in pair:
                    held[holder] ^= as_set(cards)
                if not stays_with_dealer:
                    places = [numbers[deck].tolist().index(card) for card in cards]
                    deck[places] = deck[places[::-1]]
        return deck, [held[_ASIDE] if step.decision == LAY_ASIDE else step.move for step in steps]

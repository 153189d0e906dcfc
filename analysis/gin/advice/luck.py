"""The deals and draws of a record of Gin. docs/method/records.md says which can be counted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from analysis.advice.card_luck import CardLuck, Chance
from analysis.advice.opponents import by_share
from analysis.gin.advice.trial_hands import past_of
from analysis.gin.model.cards import arranged, best_melds, known_set
from analysis.model.record import Record
from analysis.model.strategy import Strategy
from analysis.reading.read_position import UNKNOWN
from analysis.running.kernel_call import SeatedKernel
from analysis.running.seating import Seating
from simcore.bits import NO_CARD
from simcore.cards import DECK, NUMBERS
from simcore.gin.advice.luck import Step, weigh_hand
from simcore.gin.rules import HAND_SIZE, SEATS, STOCK_SIZE
from simcore.records import Array, copied, layout
from simcore.rng import derive

_WEIGH = SeatedKernel(weigh_hand)
_UNDEALT = np.zeros(0, np.int64), np.zeros(0, layout(Step))
_FEW_STRAYS = 2
"""In the mean hand: a knock's discard goes face down, and a dead hand is seldom shown."""


def _never_seen(hand: Mapping[str, Any]) -> int:
    moved = (move.get(part) for move in hand["moves"] for part in ("card", "discard"))
    held = (card for cards in (*hand["cards"], *hand.get("final", ())) for card in cards)
    return DECK & ~known_set((hand["upcard"], *moved, *held))


def _strays(hand: Mapping[str, Any]) -> int:
    """How many of the cards never seen were not left in the stock."""
    draws = sum(move["draw"] == "stock" for move in hand["moves"])
    return _never_seen(hand).bit_count() - (STOCK_SIZE - draws)


def _shown(cards: int) -> str:
    return arranged(*best_melds(cards))


def _step(name: str = UNKNOWN, takes: bool = False, instead: int | None = None) -> tuple[Any, ...]:
    return takes, NUMBERS.get(name, NO_CARD), instead is not None, instead or 0, 0


class GinLuck(CardLuck):
    WORLDS = 500
    UNIT = "points of the final margin"
    DECIMALS = 0
    WEIGHTS = 1, 1, 3  # knocks are few, and decide how hands end
    TURNED = "upcard"

    def __init__(self, record: Record, judge: Strategy | None = None) -> None:
        super().__init__(record, judge)
        # Asked of the whole record, since whether one hand was shown depends on how it went.
        ended = [hand for hand in record.deals if "points" in hand and "position" not in hand]
        self._shows_hands = sum(map(_strays, ended)) <= _FEW_STRAYS * len(ended)
        self._hands = [self._follow(*each) for each in enumerate(record.deals)]
        if len(self.starts) > len(self._hands):
            self._hands.append(_UNDEALT)

    def _follow(self, place: int, hand: Mapping[str, Any]) -> tuple[Array, Array]:
        """The cards as dealt, and the steps as far as the last draw from the stock."""
        if "position" in hand:
            return _UNDEALT
        # Of a hand given in part, the cards that are known are no fair sample.
        held = {
            at: known_set(cards) for at, cards in enumerate(hand["cards"]) if UNKNOWN not in cards
        }
        self.left_out["dealt hand", "with unknown cards"] += len(hand["cards"]) - len(held)
        if held:
            shown = {seat: _shown(cards) for seat, cards in held.items()}
            self.counted.append(Chance(place, None, hand["upcard"], shown))
        dealt = [
            NUMBERS[card] if seat in held else NO_CARD
            for seat, cards in enumerate(hand["cards"])
            for card in cards
        ]
        steps = self._steps(place, hand, held)
        return np.array([*dealt, NUMBERS[hand["upcard"]]], np.int64), np.array(steps, layout(Step))

    def _steps(self, place: int, hand: Mapping[str, Any], held: dict[int, int]) -> list[Any]:
        """`held` has the seats whose deal is known, and goes empty where a card is forgotten."""
        moves, steps, wanted = hand["moves"], list[Any](), 0
        stock_is_known = len(held) == len(hand["cards"])
        left_over = _never_seen(hand) if self._shows_hands and "points" in hand else None
        for number, move in enumerate(moves):
            seat, card = move["seat"], move.get("card", UNKNOWN)
            if move["draw"] != "stock":
                steps.append(_step(takes=move["draw"] == "pile"))
            elif seat not in held or card == UNKNOWN:
                self.left_out["draw", "of unknown cards, or to an unknown hand"] += 1
                steps.append(_step())
                stock_is_known = False
            elif not stock_is_known and left_over is None:
                self.left_out["draw", "from a stock whose cards stay unknown"] += 1
                steps.append(_step(card))
            else:
                self.counted.append(Chance(place, number, card, {seat: _shown(held[seat])}))
                steps.append(_step(card, instead=0 if stock_is_known else left_over))
            if move["draw"] == "stock":
                wanted = len(steps)
            thrown = move.get("discard")
            if thrown == UNKNOWN and moves[number + 1 :] and moves[number + 1]["draw"] == "pile":
                thrown = moves[number + 1]["card"]
            if thrown:
                steps.append(_step(thrown))
            if held.get(seat) and move["draw"] != "pass":
                kept = (held[seat] | known_set([card])) & ~known_set([thrown])
                held[seat] = 0 if UNKNOWN in (card, thrown) else kept
        return steps[:wanted]

    @property
    def result(self) -> Sequence[float]:
        first, second = self.record.data["totals"]
        return first - second, second - first

    def _weigh(
        self, place: int, later: Array, judges: Seating, seed: int, first: int, count: int
    ) -> Array:
        table, (dealt, steps) = self.starts[place].table, self._hands[place]
        luck = np.empty((count, steps["counts"].sum() + 2))
        _WEIGH(judges, seed, copied(table), dealt, steps.copy(), later, seed, first, luck)
        return luck

    def weigh(self, seed: int, first: int, count: int) -> Array:
        parts = []
        for place, (start, (dealt, _)) in enumerate(zip(self.starts, self._hands, strict=True)):
            likeliest = tuple(map(start.judges.commonest, range(SEATS)))
            later = past_of(replace(start.judges.seatings[0], players=likeliest))
            work = partial(self._weigh, place, later)
            luck = start.judges.gather(by_share(work), derive(seed, place), first, count)
            if (dealt != NO_CARD).sum() > HAND_SIZE:
                parts.append(luck[:, :-1])
        return np.hstack([*parts, luck[:, -1:]])[..., None] * (1, -1)

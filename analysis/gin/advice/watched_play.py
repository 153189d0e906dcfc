"""A Gin player's recorded decisions. A showdown tells what they held, but not since when."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from random import Random
from typing import Any, Self

import numpy as np

from analysis.advice.recorded_decisions import UNSEEN, Decision, Decisions
from analysis.advice.watched_play import Habit, WatchedDeal, WatchedPlay
from analysis.gin.model.cards import known_set
from analysis.model.rules import Rules
from analysis.reading.read_position import UNKNOWN
from simcore.bits import NO_CARD
from simcore.cards import DECK, members
from simcore.gin.advice.past_hands import fill_hands
from simcore.gin.melds import melding_cards, top_value, unmelded, value
from simcore.gin.neighbours import neighbours
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE
from simcore.records import Array, alone, copied

_EARLY, _LOW = 5, 4


def _takes(melding: bool) -> Callable[[Any, int], bool | None]:
    def shown(view: Any, answer: int) -> bool | None:
        melds = bool(melding_cards(view["hand"]) >> view["upcard"] & 1)
        return bool(answer) if melds == melding else None

    return shown


def _knocks(early: bool, low: bool) -> Callable[[Any, int], bool | None]:
    def shown(view: Any, answer: int) -> bool | None:
        fits = (view["turn"] <= _EARLY, view["deadwood"] <= _LOW) == (early, low)
        return bool(answer) if fits and view["deadwood"] else None

    return shown


def _throws_highest(view: Any, card: int) -> bool:
    return value(card) >= top_value(unmelded(view["hand"]) & view["legal"])


def _breaks_a_pair(view: Any, card: int) -> bool:
    return bool(neighbours(unmelded(view["hand"]) & ~(1 << card)) >> card & 1)


def _feeds(view: Any, card: int) -> bool | None:
    near = neighbours(view["their_known"]) & view["legal"]
    return bool(near >> card & 1) if near else None


def _face_down(deal: WatchedDeal, final: int) -> int:
    """A knock's unseen discard: like the one before it, unless the hand is known."""
    last = deal.made[-1]
    if last.is_known:
        return members(int(last.view["hand"]) & ~final or final)[0]
    earlier = [each.answer for each in deal.made[:-1] if each.kind == DISCARD]
    shown = known_set(card for cards in deal.recorded["final"] for card in cards)
    seen = shown | int(last.view["pile"] | last.view["their_known"] | last.view["my_known"])
    if taken := int(last.view["my_known"]) & ~final:
        return members(taken)[0]
    level = max(value(earlier[-1]) if earlier else 0, top_value(unmelded(final)))
    unseen = members(DECK & ~seen & ~melding_cards(final) or DECK & ~seen)
    return min(unseen, key=lambda card: abs(value(card) - level))


def _knock_after(discard: Decision, card: int) -> Decision:
    view = alone(discard.view)[0]
    view["upcard"] = view["threw"][view["turns"]] = card
    view["pile"] |= 1 << card
    view["my_discards"] |= 1 << card
    return discard._replace(view=view, kind=KNOCK_NOW, answer=1)


def _pooled(deal: WatchedDeal) -> Iterator[tuple[Decision, int, int | None]]:
    """Backwards, each with its pool and any card from the stock, which is NO_CARD if unseen."""
    made, recorded = list(deal.made), deal.recorded
    if all(each.is_known and each.answer != UNSEEN for each in made):
        yield from ((each, 0, None) for each in reversed(made))
        return
    seat, moves = int(made[0].view["seat"]), recorded["moves"]
    final = recorded.get("final", [[UNKNOWN]] * 2)[seat]
    # Of a forgotten discard, nothing can be said.
    if UNKNOWN in final or any(move.get("discard") == UNKNOWN for move in moves[:-1]):
        return
    held, is_last = known_set(final), True
    if made[-1].answer == UNSEEN:
        made.append(_knock_after(made[-1], _face_down(deal, held)))
    for each, after in zip(made[::-1], [None, *made[:0:-1]], strict=True):
        view, drawn = each.view, None
        if each.kind == KNOCK_NOW:
            held &= ~(1 << int(view["upcard"]))
        elif each.kind == DISCARD and after:
            held |= 1 << int(after.view["upcard"])
            if view["legal"] == view["hand"]:
                drawn = int(view["drawn"]) if each.is_known else NO_CARD
        # The last discard's eleven cards are sure, whichever of them came last.
        is_sure = each.is_known or (is_last and each.kind == DISCARD and each.answer != UNSEEN)
        yield each._replace(is_known=is_sure), held, drawn
        if each.kind == DISCARD:
            held, is_last = held if drawn is not None else held & ~(1 << int(view["drawn"])), False


class GinPlay(WatchedPlay):
    HABITS = (
        Habit("takes an upcard that melds", TAKE, _takes(True)),
        Habit("takes an upcard that does not meld", TAKE, _takes(False)),
        Habit("throws the highest loose card", DISCARD, _throws_highest),
        Habit("breaks up a pair, or two of a run", DISCARD, _breaks_a_pair),
        Habit("throws a card next to one that the opponent took", DISCARD, _feeds),
        Habit("knocks by the fifth turn with 4 or less", KNOCK_NOW, _knocks(True, True)),
        Habit("knocks by the fifth turn with 5 or more", KNOCK_NOW, _knocks(True, False)),
        Habit("knocks after the fifth turn with 4 or less", KNOCK_NOW, _knocks(False, True)),
        Habit("knocks after the fifth turn with 5 or more", KNOCK_NOW, _knocks(False, False)),
    )

    def __init__(self, rules: Rules, deals: Sequence[WatchedDeal]) -> None:
        rows = [row for deal in deals for row in [*_pooled(deal)][::-1]]
        self.decisions = Decisions.of(rules, [made for made, _, _ in rows])
        self._pools = np.array([pool for _, pool, _ in rows], np.int64)
        self._drawn = np.full(len(rows), NO_CARD)
        self._open: dict[int, list[tuple[int, list[int]]]] = {}
        """By deal: each draw from the stock, with the cards that it may have been."""
        taken = set[tuple[int, int]]()
        for at, (made, pool, seen) in enumerate(rows):
            if seen is not None:
                cards = [seen] if seen != NO_CARD else members(pool & ~int(made.view["my_known"]))
                spare = [card for card in cards if (made.deal, card) not in taken] or cards
                self._drawn[at] = card = spare[at % len(spare)]
                taken.add((made.deal, card))
                self._open.setdefault(made.deal, []).append((at, cards))
        self._fill()

    def _fill(self) -> None:
        made = self.decisions
        fill_hands(made.views, made.kinds, made.deals, self._pools, self._drawn, made.options)

    def copy(self) -> Self:
        other, made = copy(self), self.decisions
        if self._open:
            other.decisions = replace(made, views=copied(made.views), options=made.options.copy())
            other._drawn = self._drawn.copy()
        return other

    def guess_again(self, chances: Array, judged: Callable[[], Array], random: Random) -> Array:
        """In each hand, one draw is tried as another card."""
        if not self._open:
            return chances
        before, deals = self._drawn.copy(), self.decisions.deals
        for draws in self._open.values():
            at, cards = random.choice(draws)
            if (card := random.choice(cards)) not in [before[other] for other, _ in draws]:
                self._drawn[at] = card
        self._fill()
        gains = np.bincount(deals, (tried := judged()) - chances)
        is_kept = (np.log([1 - random.random() for _ in gains]) < gains)[deals]
        self._drawn = np.where(is_kept, self._drawn, before)
        self._fill()
        return np.where(is_kept, tried, chances)

"""A hand of Gin one decision at a time. The kernels serve compiled callers too."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simcore.bits import NO_CARD, bit, holds
from simcore.cards import DECK, as_set, members
from simcore.engine import MEMORY_WORDS, NOBODY, IllegalMove, Players
from simcore.gin.match import ORDER
from simcore.gin.melds import deadwood
from simcore.gin.play import FIRST_OFFER, STOCK_ONLY, ask, kind_of_draw, make
from simcore.gin.rules import DEAD, DEAD_STOCK, DECK_SIZE, HAND_SIZE, SEATS
from simcore.gin.table import (
    DISCARDING,
    KNOCKING,
    Table,
    deal,
    take_upcard,
)
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE, View, unseen
from simcore.jit import kernel, kernel_apart
from simcore.order import OVER
from simcore.parameters import SETTINGS
from simcore.records import Array, copied
from simcore.stepper import Stepper


@kernel
def choose(table: Table, views: Array, players: Players) -> tuple[int, int]:
    """A whole move: the answer, and with a discard whether to knock. Only a discard is made."""
    answer = ask(table, views, players)
    if table.phase != DISCARDING:
        return answer, 0
    make(table, views, answer)
    return answer, ask(table, views, players)


@kernel
def _first_passes(is_dealer: bool, their_passes: int) -> int:
    """Of the first upcard, as a seat on its first turn can tell them."""
    return 1 if is_dealer else SEATS if their_passes else 0


@kernel
def _has_taken(view: View, phase: int) -> bool:
    """Whether this turn began with a card from the pile."""
    if phase == DISCARDING:
        return view.legal != view.hand
    return phase == KNOCKING and holds(view.my_known, view.drawn)


@kernel
def sit_down(table: Table, views: Array, seen: View, phase: int, seated: Array) -> None:
    """Set up all that the seat knows, on a blank table.

    Both seats get a copy of its view, with their own parameters from the `seated` views.
    """
    for seat in range(SEATS):
        views[seat] = seen
        for word in range(MEMORY_WORDS):
            views[seat].memory[word] = 0
        for place in range(SETTINGS):
            views[seat].settings[place] = seated[seat].settings[place]
    table.rules, table.sheet = seen.rules, seen.sheet
    table.number = min(seen.sheet.wins[0] + seen.sheet.wins[1], seen.rules.max_hands - 1)
    table.dealer, table.seat, table.phase = seen.dealer, seen.seat, phase
    table.passes = _first_passes(seen.seat == seen.dealer, seen.their_passes)
    table.turns, table.stock = seen.turns, seen.stock
    table.pile, table.upcard, table.legal = seen.pile, seen.upcard, seen.legal
    table.knock_limit, table.multiplier = seen.knock_limit, seen.multiplier
    table.knocker = table.winner = NOBODY
    table.hands[seen.seat], table.deadwood[seen.seat] = seen.hand, deadwood(seen.hand)
    table.drew[seen.turns], table.from_pile[seen.turns] = seen.drawn, _has_taken(seen, phase)


@kernel
def _swapped(cards: int, one: int, other: int) -> int:
    differ = (cards >> one ^ cards >> other) & 1
    return cards ^ (differ << one | differ << other)


@kernel
def _renamed(card: int, one: int, other: int) -> int:
    return other if card == one else one if card == other else card


@kernel_apart
def _rename_all(cards: Array, size: int, one: int, other: int) -> None:
    for place in range(size):
        cards[place] = _renamed(cards[place], one, other)


@kernel_apart
def _exchange(table: Table, views: Array, one: int, other: int) -> None:
    """Two cards have been in each other's places all along."""
    table.pile, table.legal = _swapped(table.pile, one, other), _swapped(table.legal, one, other)
    table.upcard = _renamed(table.upcard, one, other)
    draws = table.turns + (DISCARDING <= table.phase <= KNOCKING)
    discards = table.turns + (table.phase == KNOCKING)
    _rename_all(table.deck, DECK_SIZE, one, other)
    _rename_all(table.drew, draws, one, other)
    _rename_all(table.threw, discards, one, other)
    for seat in range(SEATS):
        view, before = views[seat], table.hands[seat]
        table.hands[seat] = view.hand = _swapped(before, one, other)
        view.pile, view.legal = _swapped(view.pile, one, other), _swapped(view.legal, one, other)
        view.upcard = _renamed(view.upcard, one, other)
        view.drawn = _renamed(view.drawn, one, other)
        view.my_known = _swapped(view.my_known, one, other)
        view.my_discards = _swapped(view.my_discards, one, other)
        view.their_known = _swapped(view.their_known, one, other)
        view.their_discards = _swapped(view.their_discards, one, other)
        view.their_passes = _swapped(view.their_passes, one, other)
        _rename_all(view.drew, draws, one, other)
        _rename_all(view.threw, discards, one, other)
        if view.hand != before:
            has_drawn = seat == table.seat and table.phase == DISCARDING
            ten = view.hand ^ bit(view.drawn) if has_drawn else view.hand
            table.deadwood[seat] = view.deadwood = deadwood(ten)


def knock_answers(view: Any, kept: int) -> list[int]:
    return [0, 1] if deadwood(kept) <= view["knock_limit"] else [0]


def legal_answers(view: Any, decision: int) -> list[int]:
    if decision == TAKE:
        passes = _first_passes(view["seat"] == view["dealer"], view["their_passes"])
        return [0] if kind_of_draw(view["turns"], passes) == STOCK_ONLY else [1, 0]
    return members(view["legal"]) if decision == DISCARD else knock_answers(view, view["hand"])


def _turn_round(view: Any, seen: Any, hand: int, decision: int) -> None:
    """Make a copy of one seat's view the other's, with no more of the past than both have seen."""
    view["seat"], view["hand"], view["deadwood"] = 1 - seen["seat"], hand, deadwood(hand)
    view["turn"], view["drawn"], view["legal"] = (seen["turns"] + 1) // SEATS + 1, NO_CARD, 0
    for mine, theirs in (("my_known", "their_known"), ("my_discards", "their_discards")):
        view[mine], view[theirs] = seen[theirs], seen[mine]
    offered = 1 << int(seen["upcard"]) if decision == TAKE else 0
    let_go = seen["their_discards"] | seen["their_passes"] & ~seen["my_discards"]
    view["their_passes"] = seen["pile"] & let_go & ~offered
    for turn in range(seen["turns"], -1, -SEATS):
        card = seen["drew"][turn]
        if card not in members(seen["my_known"]) and (not turn or card != seen["threw"][turn - 1]):
            view["drew"][turn] = NO_CARD  # it came from the stock


class GinStepper(Stepper):
    """Where the teller never saw a card, one that has not been named stands in for it.

    Naming a card exchanges it with a stand-in, so the table always holds one whole pack.
    """

    order = ORDER
    stand_ins = 0

    @property
    def decision(self) -> int | None:
        """Read here, which is several times quicker than asking a kernel."""
        phase = int(self.table["phase"])
        return None if phase == OVER else phase

    @property
    def is_first_offer(self) -> bool:
        """Whether leaving the upcard is a pass, and no draw."""
        kind = kind_of_draw(self.table["turns"], self.table["passes"])
        return self.decision == TAKE and kind == FIRST_OFFER

    @property
    def is_last_call(self) -> bool:
        """Whether the stock is dead, and the upcard was taken in case the seat knocks with it."""
        table = self.table
        in_mid_turn = self.decision in (DISCARD, KNOCK_NOW)
        return in_mid_turn and table["stock"] <= DEAD_STOCK and table["from_pile"][table["turns"]]

    def unseen_in(self, seat: int) -> int:
        """The stand-ins that a seat holds."""
        return int(self.table["hands"][seat]) & self.stand_ins

    def deal(self, dealer: int, deck: Sequence[int]) -> None:
        """The deck has NO_CARD for a card not seen, and may end early."""
        self.stand_ins = DECK & ~as_set(card for card in deck if card != NO_CARD)
        spare = iter(members(self.stand_ins))
        filled = [next(spare) if card == NO_CARD else card for card in deck]
        self.table["dealer"], self.table["deck"] = dealer, [*filled, *spare]
        deal(self.table, self.views)

    def sit_at(self, seen: Any, decision: int, theirs: int = 0) -> None:
        """Set up a seat's view, with any more cards that the other seat is known to hold."""
        table, seat, other = self.table, int(seen["seat"]), self.views[1 - int(seen["seat"])]
        streams, turns = self.views["rng"].copy(), int(seen["turns"])
        sit_down(table, self.views, seen, decision, copied(self.views))
        self.views["rng"], self.stand_ins = streams, unseen(seen) & ~theirs
        spare, theirs = members(self.stand_ins), theirs | int(seen["their_known"])
        table["deck"][DECK_SIZE - table["stock"] :] = spare[: table["stock"]]
        theirs |= as_set(spare[::-1][: HAND_SIZE - theirs.bit_count()])
        table["hands"][1 - seat], table["deadwood"][1 - seat] = theirs, deadwood(theirs)
        if turns:  # so that the seats alternate from the dealer's left
            table["passes"] = (table["dealer"] + 1 + turns + seat) % SEATS
        _turn_round(other, seen, theirs, decision)

    def answers(self) -> list[int]:
        return [] if self.decision is None else legal_answers(self.view, self.decision)

    def make(self, answer: int) -> None:
        table, plays_on = self.table, self.decision == KNOCK_NOW and not answer
        if self.decision is None or (answer and self.is_forced):
            raise IllegalMove
        may_call = plays_on and table["rules"]["last_discard_knock"] and not self.is_last_call
        make(table, self.views, int(answer))
        is_dead = self.decision is None and table["outcome"] == DEAD
        if may_call and is_dead and self.unseen_in(self.seat):
            # The stand-ins could not knock with the last discard, but the true cards might.
            take_upcard(table, self.view, self.views[1 - self.seat])

    def name_top_of_stock(self, card: int) -> bool:
        """Whether the card can be there, as it then is."""
        top = 1 << int(self.table["deck"][DECK_SIZE - self.table["stock"]])
        return self._name(card, top)

    def name_held(self, seat: int, card: int) -> bool:
        """Whether the seat can hold the card, as it then does."""
        return self._name(card, int(self.table["hands"][seat]))

    def name_discard(self, card: int) -> bool:
        """Whether the card can be among those that may be discarded now, as it then is."""
        return self._name(card, int(self.table["legal"]))

    def _name(self, card: int, among: int) -> bool:
        if not among >> card & 1:
            if not (self.stand_ins >> card & 1 and among & self.stand_ins):
                return False
            _exchange(self.table, self.views, card, (among & self.stand_ins).bit_length() - 1)
        self.stand_ins &= ~(1 << card)
        return True

    def allow_any_discard(self) -> None:
        """Some tables let the card just taken be thrown back."""
        self.table["legal"] = self.table["hands"][self.seat]

    def knock_as_told(self, with_eleven: bool) -> None:
        """The engine lays down the eleventh card whenever that pays; a person has chosen.

        A knock with stand-ins is believed, and its score means nothing.
        """
        table, rules, seat = self.table, self.table["rules"], self.seat
        kept = int(table["hands"][seat]) | with_eleven << int(table["upcard"])
        if with_eleven and kept & self.stand_ins:
            table["deadwood"][seat] = 0
        withheld = "gin_bonus" if with_eleven else "big_gin_bonus"
        bonus, rules[withheld] = rules[withheld], -1
        make(table, self.views, 1)
        rules[withheld], table["hands"][seat] = bonus, kept

    def seen(self) -> Any:
        view = super().seen()
        if (
            int(view["pile"]) | int(view["their_passes"]) | int(view["their_known"])
        ) & self.stand_ins:
            for field in ("pile", "their_known", "their_discards", "their_passes"):
                view[field] &= ~self.stand_ins
            for field in ("upcard", "drew", "threw"):
                view[field] = np.where(
                    np.isin(view[field], members(self.stand_ins)), NO_CARD, view[field]
                )
        return view

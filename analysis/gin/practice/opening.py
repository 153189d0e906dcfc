"""A deal and earlier turns that lead to a start, since a record tells a hand from its deal."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from analysis.errors import InputError
from analysis.gin.practice.earlier_wins import earlier_wins
from analysis.model.start import Start
from analysis.practice.board import Opening
from analysis.reading.read_position import ME
from analysis.running.seating import Seating
from simcore.bits import NO_CARD
from simcore.cards import DECK, members
from simcore.engine import IllegalMove
from simcore.gin.rules import DEAD_STOCK, SEATS, STOCK_SIZE
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE

THEM = 1 - ME
_TRIES = 2_000


class _Misfit(Exception):
    """These guesses cannot have happened."""


class _Past:
    """One guess at the turns so far. `_laid[turn]` was on top of the pile as that turn began."""

    def __init__(self, view: Any, decision: int, hands: list[int], chance: random.Random) -> None:
        self._view, self._chance, self._turns = view, chance, int(view["turns"])
        self._hands = [set(members(cards)) for cards in hands]
        """As this turn began."""
        own = int(view["hand"]) | (1 << int(view["upcard"]) if decision == KNOCK_NOW else 0)
        self._new = next(iter(set(members(own)) - self._hands[ME]), None)
        kept_back = own & ~int(view["legal"]) if decision == DISCARD else int(view["my_known"])
        self._takes_now = self._new is not None and bool(kept_back >> self._new & 1)
        self._pile = set(members(view["pile"])) - set(members(own))
        self._spare = members(DECK & ~(own | hands[THEM] | int(view["pile"])))
        chance.shuffle(self._spare)
        self._laid = [NO_CARD, *view["threw"][: self._turns].tolist()]
        if decision == TAKE or self._takes_now:
            self._laid[-1] = self._new if self._takes_now else int(view["upcard"])
        if self._takes_now:
            self._pile.add(self._laid[-1])
        self._decision = decision

    def _seat(self, turn: int) -> int:
        return (self._turns - turn) % SEATS

    def _place(self, card: int, seat: int | None, is_taken: bool) -> None:
        """At some turn of that seat's, or of either, whose top card is not known yet."""
        turns = range(self._turns + (not is_taken))
        free = [at for at in turns if self._laid[at] == NO_CARD and seat in (None, self._seat(at))]
        if not free:
            raise _Misfit
        self._laid[self._chance.choice(free)] = card

    def _is_taken(self, turn: int) -> bool:
        card = self._laid[turn]
        return card in self._laid[turn + 1 :] or card not in self._pile

    def _fill_the_pile(self) -> None:
        view, laid = self._view, self._laid
        for seat, field in ((ME, "my_known"), (THEM, "their_known")):
            for card in self._hands[seat].intersection(members(view[field])).difference(laid):
                self._place(card, seat, is_taken=True)
        throwers = dict.fromkeys(members(view["my_discards"]), THEM)
        throwers |= dict.fromkeys(members(view["their_discards"]), ME)
        for card in sorted(self._pile.difference(laid), key=lambda each: each not in throwers):
            self._place(card, throwers.get(card), is_taken=False)
        draws_now = self._new is not None and not self._takes_now
        takes = self._turns - (STOCK_SIZE - int(view["stock"]) - draws_now)
        named = sum(laid[turn] != NO_CARD and self._is_taken(turn) for turn in range(self._turns))
        for _ in range(takes - named):
            seat = self._chance.randrange(SEATS)
            self._place(self._any(self._hands[seat].difference(laid)), seat, is_taken=True)
        for turn in (turn for turn, card in enumerate(laid) if card == NO_CARD):
            laid[turn] = self._spare.pop()
            self._pile.add(laid[turn])

    def _any(self, cards: set[int]) -> int:
        if not cards:
            raise _Misfit
        return self._chance.choice(sorted(cards))

    def _draws(self) -> list[int]:
        """From the stock, in order. It takes the hands back to the deal."""
        drawn = []
        for turn in reversed(range(self._turns)):
            hand, thrown = self._hands[self._seat(turn)], self._laid[turn + 1]
            hand.add(thrown)
            if self._is_taken(turn):
                hand.discard(self._laid[turn])
                continue
            may_be_new = hand.difference(self._laid[: turn + 1])
            likely = (int(self._view["drew"][turn]), thrown)
            drawn.append(next((e for e in likely if e in may_be_new), self._any(may_be_new)))
            hand.remove(drawn[-1])
        return drawn[::-1]

    def _answers(self) -> Iterator[int]:
        is_drawn = self._turns or self._decision != TAKE
        takes = [*map(self._is_taken, range(self._turns)), self._takes_now]
        dealer_opens = self._seat(0) == int(self._view["dealer"])
        both_pass = not takes[0] and (is_drawn or (self._view["their_passes"] and not dealer_opens))
        yield from [0] * (SEATS if both_pass else dealer_opens)
        for turn in range(self._turns):
            yield from (int(takes[turn]), self._laid[turn + 1], 0)
        is_last_call = self._takes_now and self._view["stock"] <= DEAD_STOCK
        if self._decision != TAKE and not is_last_call:
            yield int(self._takes_now)
        if self._decision == KNOCK_NOW:
            yield int(self._view["upcard"])

    def opening(self) -> Opening:
        self._fill_the_pile()
        drawn = self._draws()
        now = [] if self._new is None or self._takes_now else [self._new]
        dealt = [card for hand in self._hands for card in sorted(hand)]
        deck = [*dealt, self._laid[0], *drawn, *now, *self._spare]
        if sorted(deck) != members(DECK):
            raise _Misfit
        return Opening(dealer=int(self._view["dealer"]), deck=deck, answers=list(self._answers()))


def _leads_to(start: Start, guess: Opening) -> bool:
    stepper = start.rules.stepper()
    stepper.deal(guess.dealer, guess.deck)
    for answer in guess.answers:
        if answer not in stepper.answers():
            return False
        stepper.make(answer)
    view, same = stepper.view, ("seat", "hand", "stock", "turns", "knock_limit", "multiplier")
    return (
        stepper.decision == start.decision
        and all(view[field] == start.view[field] for field in same)
        and not any(start.view[field] & ~view[field] for field in ("pile", "their_known"))
    )


def opening(start: Start, seating: Seating, seed: int) -> Opening:
    before, chance = earlier_wins(start.rules, start.view["sheet"]), random.Random(seed)
    hand = seating.play_deals(seed, 0, 1)[0]  # for the hidden cards, as any start draws them
    hands = hand["dealt"].tolist()
    if start.decision is None:
        dealt = [*members(hands[ME]), *members(hands[THEM]), int(hand["upcard"])]
        stock = sorted(set(members(DECK)).difference(dealt))
        chance.shuffle(stock)
        return Opening(before, dealer=int(hand["dealer"]), deck=[*dealt, *stock])
    for _ in range(_TRIES):
        with suppress(_Misfit, IllegalMove):
            guess = _Past(start.view, start.decision, hands, chance).opening()
            if _leads_to(start, guess):
                return replace(guess, before=before)
    raise InputError("no earlier turns were found that lead to this start; give it as a record")

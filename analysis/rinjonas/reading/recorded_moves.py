"""Making a deal's moves on the stepper as somebody tells them, who may not have seen every hand."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from analysis.errors import InputError
from analysis.rinjonas.model.cards import card_names, dealt_size, names_for, numbering
from analysis.rinjonas.model.position import from_dealer
from simcore.cards import as_set, members
from simcore.engine import IllegalMove
from simcore.records import Array, blank
from simcore.rinjonas import pack
from simcore.rinjonas.advice.splits import Hidden
from simcore.rinjonas.advice.typed_position import play_through
from simcore.rinjonas.rules import LAID_ASIDE, SEATS, TRICKS
from simcore.rinjonas.stepper import RinjonasStepper
from simcore.rinjonas.tricks import discardable, legal_cards
from simcore.rinjonas.view import LAY_ASIDE


class Misplay(InputError):
    """`move` is 0 for the dealer's discards, 1 to 30 for a play, and None for the whole deal."""

    def __init__(self, move: int | None, reason: str) -> None:
        super().__init__(reason)
        self.move = move


class WrittenDeal(NamedTuple):
    """Only the cards that are known are listed, and none is in two hands."""

    dealer: int
    turned: str
    hands: Sequence[Sequence[str]]
    """As dealt."""
    discards: Sequence[str] | None
    """None while the dealer has not chosen."""
    plays: Sequence[str]
    first: int = 0
    """The move at which the record begins. Those before it only make up its position."""


class RecordedMoves:
    """One deal on a stepper that has its score. `who` names the seats in refusals."""

    def __init__(self, stepper: RinjonasStepper, written: WrittenDeal, who: Sequence[str]) -> None:
        self._stepper, self._table, self._written, self._who = stepper, stepper.table, written, who
        pack_order = written.turned[1], bool(self._table["rules"]["ten_low"])
        numbers, self.names = numbering(*pack_order), names_for(*pack_order)
        self._plays = [numbers[name] for name in written.plays]
        self.seats = [(written.dealer + at) % SEATS for at in from_dealer(tuple(self._plays))]
        self._aside = as_set(numbers[name] for name in written.discards) if written.discards else 0
        self._dealt = [as_set(numbers[n] for n in hand) if hand else 0 for hand in written.hands]
        self._turned = numbers[written.turned]

    def _listed(self, cards: int) -> str:
        return " ".join(card_names(cards, self.names))

    def _whereabouts(self, card: int) -> str:
        if self._table["played"] >> card & 1:
            return "was played before"
        if self._table["aside"] >> card & 1:
            return "was laid aside"
        return self._owner(card)

    def _owner(self, card: int) -> str:
        owners = [who for who, own in zip(self._who, self._dealt, strict=True) if own >> card & 1]
        return f"was dealt to {owners[0]}" if owners else "is not in that hand"

    def _credit(self) -> None:
        """Count each card that a seat shows among those dealt to it, if it can have been."""
        dealt, dealer, aside = self._dealt, self._written.dealer, members(self._aside)
        shown = zip(
            [dealer] * (1 + len(aside)) + self.seats,
            [self._turned, *aside, *self._plays],
            strict=False,
        )
        placed = sum(dealt)
        for seat, card in shown:
            if not placed >> card & 1 and dealt[seat].bit_count() < dealt_size(seat, dealer):
                dealt[seat], placed = dealt[seat] | 1 << card, placed | 1 << card
        for card in (self._turned, *aside):
            if not dealt[dealer] >> card & 1:
                who, name, where = (
                    f"the dealer, {self._who[dealer]}",
                    self.names[card],
                    self._owner(card),
                )
                if card == self._turned:
                    raise Misplay(None, f"the turned card goes to {who}, but {name} {where}")
                raise Misplay(0, f"{name} is laid aside by {who}, but {where}")
        if aside and (barred := self._aside & ~discardable(self._aside)):
            raise Misplay(0, f"no ace or bower may be laid aside, so not {self._listed(barred)}")

    def _misplay(self) -> Misplay:
        """Why the engine has refused the last move."""
        table, card = self._table, int(self._table["move"])
        if self._stepper.decision == LAY_ASIDE:
            pair = self._listed(self._aside)
            return Misplay(0, f"these rules let only one ten be laid aside, not {pair}")
        hand, who, name = table["hands"][table["seat"]], self._who[table["seat"]], self.names[card]
        if hand >> card & 1:
            led, legal = self.names[table["led"]], self._listed(legal_cards(hand, table["led"]))
            reason = f"{name} is a revoke by {who}, holding {legal} with {led} led"
        else:
            reason = f"{name} falls to {who} to play, but {self._whereabouts(card)}"
        move = 1 + int(table["played"]).bit_count()
        return Misplay(move, f"in trick {table['trick'] + 1}, {reason}")

    def _make(self, answer: int) -> None:
        try:
            self._stepper.make(answer)
        except IllegalMove:
            raise self._misplay() from None

    def _crowding(self, loose: int, may_lie_aside: int) -> str | None:
        """Why the cards not yet placed fit nowhere, if so. This is Hall's condition."""
        table, dealer = self._table, self._written.dealer
        holders = {"the cards laid aside": (may_lie_aside, LAID_ASIDE - self._aside.bit_count())}
        for seat in range(SEATS):
            barred = int(self._stepper.view["voids"][seat]) | self._dealt[dealer] * (seat != dealer)
            held = TRICKS - self.seats[:-1].count(seat)
            holders[self._who[seat]] = (~barred, held - int(table["hands"][seat]).bit_count())
        holders = {name: holder for name, holder in holders.items() if holder[1]}
        for size in range(len(holders)):
            for group in combinations(holders, size):
                confined, room = loose, sum(holders[name][1] for name in group)
                for name in holders.keys() - group:
                    confined &= ~holders[name][0]
                if confined.bit_count() > room:
                    if not group:
                        return f"nobody can hold {self._listed(confined)}"
                    places = " or ".join(group)
                    return f"{self._listed(confined)} can only be with {places}: room for {room}"
        return None

    def _require_a_world(self) -> None:
        table = self._table
        loose = as_set(self.names) & ~int(table["played"] | self._aside | table["hands"].sum())
        choices = [discardable(loose)]
        if table["rules"]["at_most_one_ten"]:
            tens = [] if self._aside & pack.TENS else members(loose & pack.TENS)
            plain = choices[0] & ~pack.TENS
            choices = [plain | 1 << ten for ten in tens] or [plain]
        reasons = [self._crowding(loose, choice) for choice in choices]
        if all(reasons):
            raise Misplay(None, f"no deal fits the suits that were not followed: {reasons[0]}")

    def steps(self) -> Iterator[tuple[int, int | None]]:
        """Before each move: its number, and the move unless it is unknown.

        A deal that breaks off ends at its pending decision.
        """
        self._credit()
        written = self._written
        self._stepper.deal_known(written.dealer, pack.CARD_NAMES.index(written.turned), self._dealt)
        yield 0, self._aside if self._aside.bit_count() == LAID_ASIDE else None
        if written.discards is None:
            return
        if self._aside.bit_count() == LAID_ASIDE:
            self._make(self._aside)
        else:  # of the dealer's cards, only those played later are sure to have been kept
            self._stepper.lay_aside_unseen(self._aside, as_set(self._plays))
        for move, card in enumerate(self._plays, 1):
            yield move, card
            self._make(card)
        self._require_a_world()
        if self._stepper.decision is not None:
            yield len(self._plays) + 1, None

    def make_all(self, tables: Array) -> int:
        """The same in one call, if only the seat that is then to move knows its cards.

        Returns its decision. `tables` is the stepper's as an array of one, which unboxes faster.
        """
        self._credit()
        table, written, hands = self._table, self._written, list(self._dealt)
        if written.discards == []:
            hands[written.dealer] &= as_set(self._plays)
        table["dealer"], table["hands"] = written.dealer, hands
        aside, plays = (
            -1 if written.discards is None else self._aside,
            np.array(self._plays, np.int64),
        )
        told = pack.CARD_NAMES.index(written.turned), aside, plays, blank(Hidden, 1)
        try:
            decision, fits = play_through(tables, self._stepper.views, *told)
        except IllegalMove:
            raise self._misplay() from None
        if not fits:
            self._require_a_world()
        return decision

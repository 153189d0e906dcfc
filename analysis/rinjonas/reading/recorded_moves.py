"""Making a deal's moves on the stepper as somebody tells them, who may not have seen every hand."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from analysis.errors import InputError
from analysis.rinjonas.model.cards import DEALERS_CARDS, card_names, numbering
from simcore.cards import as_set, members
from simcore.engine import IllegalMove
from simcore.rinjonas import pack
from simcore.rinjonas.rules import LAID_ASIDE, SEATS, TRICKS
from simcore.rinjonas.stepper import RinjonasStepper, order_of_play
from simcore.rinjonas.tricks import discardable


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


class RecordedMoves:
    """One deal on a stepper that has its score. `who` names the seats in refusals."""

    def __init__(self, stepper: RinjonasStepper, written: WrittenDeal, who: Sequence[str]) -> None:
        self._stepper, self._table, self._written, self._who = stepper, stepper.table, written, who
        numbers = numbering(written.turned[1], bool(self._table["rules"]["ten_low"]))
        self.names = {card: name for name, card in numbers.items()}
        self._deck = as_set(self.names)
        self._plays = [numbers[name] for name in written.plays]
        self.seats = order_of_play(self._plays, written.dealer)
        self._aside = as_set(numbers[name] for name in written.discards or ())
        self._dealt = [as_set(numbers[name] for name in hand) for hand in written.hands]
        self._turned = numbers[written.turned]

    def _listed(self, cards: int) -> str:
        return " ".join(card_names(cards, self.names))

    def _credit(self, seat: int, card: int) -> bool:
        """Count the card among those dealt to the seat, if it can have been."""
        room = DEALERS_CARDS if seat == self._written.dealer else TRICKS
        if self._dealt[seat].bit_count() < room and not sum(self._dealt) >> card & 1:
            self._dealt[seat] |= 1 << card
        return bool(self._dealt[seat] >> card & 1)

    def _whereabouts(self, card: int) -> str:
        if self._table["played"] >> card & 1:
            return "was played before"
        if self._table["aside"] >> card & 1:
            return "was laid aside"
        return self._owner(card)

    def _owner(self, card: int) -> str:
        owners = [who for who, own in zip(self._who, self._dealt, strict=True) if own >> card & 1]
        return f"was dealt to {owners[0]}" if owners else "is not in that hand"

    def _deal(self) -> None:
        written = self._written
        dealer = f"the dealer, {self._who[written.dealer]}"
        if not self._credit(written.dealer, self._turned):
            where = self._owner(self._turned)
            raise Misplay(None, f"the turned card goes to {dealer}, but {written.turned} {where}")
        for card in members(self._aside):
            if not self._credit(written.dealer, card):
                where = self._owner(card)
                raise Misplay(0, f"{self.names[card]} is laid aside by {dealer}, but {where}")
        for seat, card in zip(self.seats, self._plays, strict=False):
            self._credit(seat, card)
        self._stepper.deal_known(written.dealer, pack.CARD_NAMES.index(written.turned), self._dealt)

    def _lay_aside(self) -> None:
        if barred := self._aside & ~discardable(self._aside):
            raise Misplay(0, f"no ace or bower may be laid aside, so not {self._listed(barred)}")
        if self._aside.bit_count() < LAID_ASIDE:
            # Of the dealer's cards, only those played later are sure to have been kept.
            self._stepper.lay_aside_unseen(self._aside, as_set(self._plays))
            return
        try:
            self._stepper.make(self._aside)
        except IllegalMove:
            pair = self._listed(self._aside)
            raise Misplay(0, f"these rules let only one ten be laid aside, not {pair}") from None

    def _play(self, move: int, card: int) -> None:
        try:
            self._stepper.make(card)
        except IllegalMove:
            view, who, name = self._stepper.view, self._who[self._stepper.seat], self.names[card]
            if view["hand"] >> card & 1:
                led, legal = self.names[view["led"]], self._listed(view["legal"])
                reason = f"{name} is a revoke by {who}, holding {legal} with {led} led"
            else:
                reason = f"{name} falls to {who} to play, but {self._whereabouts(card)}"
            raise Misplay(move, f"in trick {self._table['trick'] + 1}, {reason}") from None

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
        loose = self._deck & ~int(table["played"] | self._aside | table["hands"].sum())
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
        self._deal()
        yield 0, self._aside if self._aside.bit_count() == LAID_ASIDE else None
        if self._written.discards is None:
            return
        self._lay_aside()
        for move, card in enumerate(self._plays, 1):
            yield move, card
            self._play(move, card)
        self._require_a_world()
        if self._stepper.decision is not None:
            yield len(self._plays) + 1, None

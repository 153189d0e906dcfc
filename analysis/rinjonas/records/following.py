"""Following a deal as somebody tells it, who may not have seen every hand.

The table's hands hold only the cards that are named. That is enough to find a revoke, and a view
never depends on the rest.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from analysis.errors import InputError
from analysis.rinjonas import stepping
from analysis.rinjonas.description import card_names
from simcore.cards import SUITS, as_set, members
from simcore.engine import IllegalMove
from simcore.records import Array
from simcore.rinjonas import pack
from simcore.rinjonas.rules import LAID_ASIDE, SEATS, TRICKS
from simcore.rinjonas.table import deal, lay_aside, score_deal
from simcore.rinjonas.tricks import discardable, trick_winner

DEALERS_CARDS = TRICKS + LAID_ASIDE


class Misplay(InputError):
    """`move` is 0 for the dealer's discards, 1 to 30 for a play, and None for the whole deal."""

    def __init__(self, move: int | None, reason: str) -> None:
        super().__init__(reason)
        self.move = move


class Told(NamedTuple):
    """Only the cards that are known are listed, and none is in two hands."""

    dealer: int
    turned: str
    hands: Sequence[Sequence[str]]
    """As dealt."""
    discards: Sequence[str] | None
    """None while the dealer has not chosen."""
    plays: Sequence[str]


def require_in_pack(cards: Sequence[str]) -> None:
    if strays := [card for card in cards if card not in pack.CARD_NAMES]:
        raise InputError(f"{strays[0]} is not in the Rinjonas pack: the ace, and 7 to king")


@cache
def numbering(turned: str, ten_low: bool) -> dict[str, int]:
    return pack.numbers(SUITS.index(turned[1]), ten_low)


def players_of(plays: Sequence[int], dealer: int) -> list[int]:
    """Who played each card, and then who plays next."""
    seats = [(dealer + 1) % SEATS]
    for made in range(1, len(plays) + 1):
        if made % SEATS:
            seats.append((seats[-1] + 1) % SEATS)
        else:
            trick = plays[made - SEATS : made]
            seats.append(seats[trick.index(trick_winner(as_set(trick), trick[0])) - SEATS])
    return seats


class Following:
    """One told deal on a table that has its score. `who` names the seats in refusals."""

    def __init__(self, table: Any, views: Array, told: Told, who: Sequence[str]) -> None:
        self._table, self._views, self._told, self._who = table, views, told, who
        numbers = numbering(told.turned, bool(table["rules"]["ten_low"]))
        self.names = {card: name for name, card in numbers.items()}
        self._deck = as_set(self.names)
        self._plays = [numbers[name] for name in told.plays]
        self.seats = players_of(self._plays, told.dealer)
        self._aside = as_set(numbers[name] for name in told.discards or ())
        self._dealt = [as_set(numbers[name] for name in hand) for hand in told.hands]
        self._turned = numbers[told.turned]

    def _listed(self, cards: int) -> str:
        return " ".join(card_names(cards, self.names))

    def _credit(self, seat: int, card: int) -> bool:
        """Count the card among those dealt to the seat, if it can have been."""
        room = DEALERS_CARDS if seat == self._told.dealer else TRICKS
        if self._dealt[seat].bit_count() < room and not sum(self._dealt) >> card & 1:
            self._dealt[seat] |= 1 << card
        return bool(self._dealt[seat] >> card & 1)

    def _whereabouts(self, card: int) -> str:
        if self._table["played"] >> card & 1:
            return "was played before"
        if self._table["aside"] >> card & 1:
            return "was laid aside"
        owners = [who for who, own in zip(self._who, self._dealt, strict=True) if own >> card & 1]
        return f"was dealt to {owners[0]}" if owners else "is not in that hand"

    def _deal(self) -> None:
        table, told = self._table, self._told
        dealer = f"the dealer, {self._who[told.dealer]}"
        top = pack.CARD_NAMES.index(told.turned)
        table["dealer"], table["deck"] = told.dealer, pack.PACK
        table["deck"][[0, top]] = top, 0
        deal(table, self._views)
        if not self._credit(told.dealer, self._turned):
            where = self._whereabouts(self._turned)
            raise Misplay(None, f"the turned card goes to {dealer}, but {told.turned} {where}")
        for card in members(self._aside):
            if not self._credit(told.dealer, card):
                where = self._whereabouts(card)
                raise Misplay(0, f"{self.names[card]} is laid aside by {dealer}, but {where}")
        for seat, card in zip(self.seats, self._plays, strict=False):
            self._credit(seat, card)
        table["hands"] = table["dealt"] = self._dealt

    def _lay_aside(self) -> None:
        table, dealer = self._table, self._told.dealer
        if barred := self._aside & ~discardable(self._aside):
            raise Misplay(0, f"no ace or bower may be laid aside, so not {self._listed(barred)}")
        if self._aside.bit_count() < LAID_ASIDE:
            # Of the dealer's cards, only those played later are sure to have been kept.
            table["hands"][dealer] &= as_set(self._plays) | self._aside
            lay_aside(table, self._views[dealer], self._aside)
            return
        try:
            stepping.make(table, self._views, self._aside)
        except IllegalMove:
            pair = self._listed(self._aside)
            raise Misplay(0, f"these rules let only one ten be laid aside, not {pair}") from None

    def _play(self, move: int, card: int) -> None:
        try:
            stepping.make(self._table, self._views, card)
        except IllegalMove:
            seat = self._table["seat"]
            view, who, name = self._views[seat], self._who[seat], self.names[card]
            if view["hand"] >> card & 1:
                led, legal = self.names[view["led"]], self._listed(view["legal"])
                reason = f"{name} is a revoke by {who}, holding {legal} with {led} led"
            else:
                reason = f"{name} falls to {who} to play, but {self._whereabouts(card)}"
            raise Misplay(move, f"in trick {self._table['trick'] + 1}, {reason}") from None

    def _crowding(self, loose: int, may_lie_aside: int) -> str | None:
        """Why the cards not yet placed fit nowhere, if so. This is Hall's condition."""
        table, dealer = self._table, self._told.dealer
        holders = {"the cards laid aside": (may_lie_aside, LAID_ASIDE - self._aside.bit_count())}
        for seat in range(SEATS):
            barred = int(self._views[0]["voids"][seat]) | self._dealt[dealer] * (seat != dealer)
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
        loose = self._deck & ~int(table["played"] | table["aside"] | table["hands"].sum())
        choices = [discardable(loose)]
        if table["rules"]["at_most_one_ten"]:
            tens = [] if self._aside & pack.TENS else members(loose & pack.TENS)
            plain = choices[0] & ~pack.TENS
            choices = [plain | 1 << ten for ten in tens] or [plain]
        reasons = [self._crowding(loose, choice) for choice in choices]
        if all(reasons):
            raise Misplay(None, f"no deal fits the suits that were not followed: {reasons[0]}")

    def steps(self) -> Iterator[tuple[int, int, int | None]]:
        """Before each move: its number, the decision, and the move unless it is unknown.

        A deal that breaks off ends with its pending decision. One that is over is scored.
        """
        table, views = self._table, self._views
        self._deal()
        decision = stepping.pending(table, views)
        assert decision is not None
        yield 0, decision, self._aside if self._aside.bit_count() == LAID_ASIDE else None
        if self._told.discards is None:
            return
        self._lay_aside()
        for move, card in enumerate([*self._plays, None], 1):
            if card is None:
                self._require_a_world()
            if (decision := stepping.pending(table, views)) is not None:
                yield move, decision, card
            if card is not None:
                self._play(move, card)
        if decision is None:
            table["aside"] = self._deck & ~int(table["played"])
            table["dealt"][self._told.dealer] |= table["aside"]
            score_deal(table)

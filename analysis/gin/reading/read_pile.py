"""What a Gin player remembers of a hand's pile, and the earliest turn that fits it.

Turns are counted for both players together, from 0. The latest one was the opponent's.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from analysis.blocks import counted
from analysis.errors import InputError
from analysis.gin.model.position import THEM
from analysis.reading.read_position import ME, UNKNOWN, require_apart
from simcore.gin.rules import HAND_SIZE, HISTORY, SEATS, STOCK_SIZE

WHO = ("you", "the opponent")
_THROWN = ("--my-discards", "--their-discards")
_TOOK = ("--i-took", "--they-took")


def turns_of(seat: int, turns: int) -> range:
    """Which of so many finished turns were this seat's."""
    return range((turns + seat) % SEATS, turns, SEATS)


class Timing(NamedTuple):
    turns: int
    stock: int
    dealer: int
    unnamed_takes: int
    first_upcard: str | None


@dataclass
class RememberedPile:
    """Pairs are by seat. A card changes hands through the pile once at most."""

    hand: list[str]
    offered: str | None
    """The top of the pile when this turn began."""
    takes_it: bool
    thrown: Sequence[list[str]]
    took: Sequence[list[str]]
    seen: list[str]
    first_upcard: str | None
    lain: set[str] = field(init=False)
    """Every card that has been in the pile."""
    kept: Sequence[set[str]] = field(init=False)
    """Taken from the pile, and still held."""
    pile: set[str] = field(init=False)
    draws_now: bool = field(init=False)
    """Whether a card has just come from the stock."""
    _times: dict[tuple[int, int], dict[str, int]] = field(init=False)

    def __post_init__(self) -> None:
        mine, theirs = self.thrown
        taken_now = [self.offered] if self.offered and self.takes_it else []
        every = [*mine, *theirs, *self.took[ME], *self.took[THEM], *self.seen]
        self.lain = {*every, self.offered or UNKNOWN, self.first_upcard or UNKNOWN} - {UNKNOWN}
        if self.offered in theirs[:-1]:
            raise InputError(f"{self.offered} was on top, so it is the last of --their-discards")
        self._require_one_story(taken_now)
        self.kept = (
            {*self.took[ME], *taken_now} & set(self.hand),
            set(self.took[THEM]) - {*theirs, self.offered},
        )
        if len(self.kept[THEM]) > HAND_SIZE:
            raise InputError(
                f"the opponent cannot hold {len(self.kept[THEM])} cards that they took"
            )
        self.pile, self._times = self.lain - self.kept[ME] - self.kept[THEM], {}
        self.draws_now = len(self.hand) > HAND_SIZE and not self.takes_it

    def _require_one_story(self, taken_now: list[str]) -> None:
        took = [[*self.took[ME], *taken_now], self.took[THEM]]
        on_top = [self.offered] if self.offered else []
        thrown = [self.thrown[ME], [*self.thrown[THEM], *on_top]]
        if again := set(took[ME]) & set(took[THEM]):
            raise InputError(f"both players took {min(again)}; to tell of that, write a record")
        require_apart({_TOOK[ME]: self.took[ME], "the top of the pile": on_top})
        require_apart({"the hand": self.hand, _THROWN[ME]: thrown[ME]})
        require_apart({"the hand": self.hand, _TOOK[THEM]: took[THEM]})
        if twice := self.lain.intersection(self.hand).difference(took[ME]):
            raise InputError(
                f"{min(twice)} is given twice: in the hand and in the pile; "
                "if you took it, add --i-took or --taken"
            )
        if twice := {*thrown[ME]} & {*thrown[THEM]} - {UNKNOWN, *took[ME], *took[THEM]}:
            raise InputError(f"{min(twice)} is given twice: both discarded it, but neither took it")
        for seat in range(SEATS):
            source = self.thrown[1 - seat]
            if self.first_upcard in source and self.first_upcard not in took[1 - seat]:
                raise InputError(
                    f"{self.first_upcard} is given twice: as the first upcard "
                    f"and in {_THROWN[1 - seat]}"
                )

    def discards(self, seat: int, turns: int) -> list[str]:
        """Those whose order is known, ending with the seat's latest."""
        listed = self.thrown[seat]
        if seat == ME or not turns or self.offered is None or self.offered in listed:
            return listed
        return [*listed, self.offered]

    def times(self, seat: int, turns: int) -> dict[str, int]:
        """The turn in which each of them was thrown."""
        if not turns:
            return {}
        if (seat, turns) not in self._times:
            cards, own = self.discards(seat, turns), turns_of(seat, turns)
            latest = zip(cards[::-1], own[::-1], strict=False)
            self._times[seat, turns] = {card: turn for card, turn in latest if card != UNKNOWN}
        return self._times[seat, turns]

    def all_discards(self, seat: int, turns: int, first_upcard: str | None) -> set[str]:
        """With those that must have been the seat's, since one of the players took them."""
        if not any(self.took):
            return set(self.times(seat, turns))
        fed = set(self.took[1 - seat]) - {first_upcard}
        return {*self.times(seat, turns), *fed, *(set(self.took[seat]) - self.kept[seat])}

    def _first_upcards(self, turns: int) -> Iterator[str | None]:
        """What the first upcard may have been; None stands for a card that was left."""
        if not turns or self.first_upcard:
            yield self.first_upcard or self.offered
            return
        yield None
        opener = turns % SEATS
        fed = self.discards(1 - opener, turns)
        yield from [card for card in self.took[opener] if card not in fed][:1]

    def _misfit(self, turns: int, first: str | None) -> str | None:
        """Why the cards remembered cannot come from so many turns."""
        if not turns and self.offered and first != self.offered:
            return f"{first} and {self.offered} cannot both be the first upcard"
        if turns and first and first == self.offered and first not in self.took[THEM]:
            return f"the first upcard, {first}, would be covered"
        if first in self.took[1 - turns % SEATS]:
            return f"only the player with the first turn can have taken the first upcard, {first}"
        known, thrown = int(first is None and bool(turns or not self.offered)), {first}
        for seat in range(SEATS):
            had, named = len(turns_of(seat, turns)), self.all_discards(seat, turns, first)
            needs = max(len(named), len(self.discards(seat, turns)), len(self.took[seat]))
            if needs > had:
                return f"{WHO[seat]} had {counted(had, 'turn')}, but the cards given need {needs}"
            known, thrown = known + had - len(named), thrown | named
            for card in self.took[seat]:
                own, fed = self.times(seat, turns), self.times(1 - seat, turns)
                earliest = fed.get(card, turns_of(seat, turns)[0] - 1) + 1 + SEATS
                if card not in self.kept[seat] and own.get(card, turns - 1) < earliest:
                    return f"{WHO[seat]} cannot have discarded {card} so soon after taking it"
        if len(self.lain - thrown) > known:
            return f"the pile cannot have had {counted(len(self.lain), 'card')} yet"
        return None

    def _timing(
        self, turns: int, first: str | None, stock: int | None, dealer: int | None
    ) -> Timing | str:
        if reason := self._misfit(turns, first):
            return reason
        fewest = STOCK_SIZE - turns + sum(map(len, self.took)) - self.draws_now
        stock = fewest if stock is None else stock
        if stock < fewest:
            return f"the stock has at least {fewest} cards, not {stock}"
        room = STOCK_SIZE + 1 - stock - (len(self.hand) - HAND_SIZE)
        if len(self.pile) > room or stock + self.draws_now > STOCK_SIZE:
            return f"a stock of {stock} leaves the pile {room} cards, not {len(self.pile) or 1}"
        opener = turns % SEATS
        # The dealer has the first turn only by taking the upcard that the other player passed.
        opens = first in self.took[opener] or (stock > fewest and first is None)
        if dealer == opener and not (opens if turns else not self.draws_now):
            return f"{WHO[dealer]} dealt, and so had the first turn only by taking the first upcard"
        return Timing(turns, stock, 1 - opener if dealer is None else dealer, stock - fewest, first)

    def _search(self, turn: int | None, stock: int | None, dealer: int | None) -> Timing | str:
        if turn is not None:
            tried = range(SEATS * (turn - 1), SEATS * turn)
        else:
            drawn = STOCK_SIZE - self.draws_now - (STOCK_SIZE if stock is None else stock)
            least = max(0, drawn + sum(map(len, self.took)), len(self.lain) - 1)
            longest = SEATS * (max(map(len, self.thrown)) + len(self.lain) + SEATS)
            tried = range(least, min(HISTORY, least + longest))
        reason = "the hand is longer than any can be"
        far_fetched: list[Timing] = []
        for turns in tried:
            if far_fetched and turns > far_fetched[0].turns + 1:
                break
            for first in self._first_upcards(turns):
                found = self._timing(turns, first, stock, dealer)
                if isinstance(found, str):
                    reason = found
                elif turns and found.dealer == turns % SEATS and not self.first_upcard:
                    far_fetched.append(found)  # a mere guess that the dealer took the first upcard
                elif not far_fetched:
                    return found
                else:
                    return min([found, *far_fetched], key=lambda each: each.unnamed_takes)
        return far_fetched[0] if far_fetched else reason

    def _never_offered(self, seat: int, *when: int | None) -> str | None:
        """Names the cards taken that nobody threw, if all fits without them or with others."""
        source = [self.first_upcard or UNKNOWN, *self.thrown[1 - seat]]
        strays = [card for card in self.took[seat] if card not in source]
        others = [card for card in source if card not in (UNKNOWN, *self.took[seat])]

        def fits(taken: list[str]) -> bool:
            took = [taken if at == seat else each for at, each in enumerate(self.took)]
            with suppress(InputError):
                return isinstance(replace(self, took=took)._search(*when), Timing)
            return False

        def fits_without(cards: list[str]) -> bool:
            rest = [card for card in self.took[seat] if card not in cards]
            instead = (others[at : at + len(cards)] for at in range(len(others) + 1))
            return any(fits([*rest, *each]) for each in instead)

        if not strays or not fits_without(strays):
            return None
        alone = [card for card in strays if fits_without([card])]
        return (
            f"{' or '.join(alone) or ' and '.join(strays)} in {_TOOK[seat]} cannot have been on "
            f"the pile for {WHO[seat]} to take (see {_THROWN[1 - seat]}, --first-upcard)"
        )

    def earliest(self, turn: int | None, stock: int | None, dealer: int | None) -> Timing:
        """The fewest turns that fit. `turn` counts the player's own, from 1."""
        found = self._search(turn, stock, dealer)
        if isinstance(found, Timing):
            return found
        faults = (self._never_offered(seat, turn, stock, dealer) for seat in (THEM, ME))
        reason = next(filter(None, faults), found)
        raise InputError(f"{'no turn fits' if turn is None else f'at your turn {turn}'}: {reason}")

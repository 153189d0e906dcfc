"""A recorded hand of Gin as it is written, and a deck from which it could have been played."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.positions.asking import UNKNOWN
from analysis.records.part import Part
from analysis.records.reading import require_once
from simcore.cards import NAMES, NUMBERS, as_set
from simcore.gin.rules import DECK_SIZE, HAND_SIZE, SEATS
from simcore.gin.table import UPCARD_PLACE

DRAWS = ("pass", "stock", "pile")
_AFTER_A_KNOCK = ("spread", "layoffs")


class ToldMove(NamedTuple):
    part: Part
    seat: int
    draw: str
    card: str
    discard: str | None
    """None with a knock is an eleven-card gin; without one, the turn is not finished."""
    knock: bool


def _move(part: Part) -> ToldMove:
    part.require_keys(("seat", "draw"), ("card", "discard", "knock", *_AFTER_A_KNOCK))
    seat, draw = part["seat"].number(0, SEATS - 1), part["draw"].word(DRAWS)
    knock = part["knock"].switch()
    # Only a knock's discard goes face down.
    discard = part["discard"].card(may_be_unknown=knock) if part["discard"].given else None
    if draw == "pass" and (part["card"].given or discard or knock):
        raise part.refusal("a pass has no card, discard or knock")
    if not knock and any(part[key].value for key in _AFTER_A_KNOCK):
        raise part.refusal("only a knock has a spread and layoffs")
    return ToldMove(part, seat, draw, part["card"].card(may_be_unknown=True), discard, knock)


def _shown(hand: Part, moves: Sequence[ToldMove]) -> list[list[str]]:
    shown: list[list[str]] = [[] for _ in range(SEATS)]
    knock = moves[-1] if moves and moves[-1].knock else None
    for seat, final in enumerate(hand["final"].items(SEATS) if hand["final"].given else ()):
        eleventh = knock is not None and (knock.seat, knock.discard) == (seat, None)
        shown[seat] += final.known_of(HAND_SIZE + eleventh)
    if knock:
        shown[knock.seat] += [
            card for meld in knock.part["spread"].items() for card in meld.cards()
        ]
        shown[1 - knock.seat] += (
            knock.part["layoffs"].cards() if knock.part["layoffs"].given else []
        )
    return [[card for card in dict.fromkeys(cards) if card != UNKNOWN] for cards in shown]


class Told(NamedTuple):
    """By seat, only the known cards are listed."""

    dealt: list[list[str]]
    upcard: str
    moves: list[ToldMove]
    shown: list[list[str]]
    """Held at the end."""

    def shown_set(self, seat: int) -> int:
        return as_set(NUMBERS[card] for card in self.shown[seat])

    def deck(self) -> tuple[list[int], int]:
        """The deck, and the set of its cards that are no stand-ins.

        A card that a seat throws or shows, and that is new, takes that seat's earliest place with
        an unknown card. What fits nowhere is left for the play to refuse.
        """
        places: dict[str, int] = {self.upcard: UPCARD_PLACE}
        vacant = []
        for seat, cards in enumerate(self.dealt):
            places |= {card: seat * HAND_SIZE + at for at, card in enumerate(cards)}
            vacant.append(list(range(seat * HAND_SIZE + len(cards), (seat + 1) * HAND_SIZE)))

        def place(seat: int, card: str | None) -> None:
            if card in NUMBERS and card not in places and vacant[seat]:
                places[card] = vacant[seat].pop(0)

        stock = iter(range(UPCARD_PLACE + 1, DECK_SIZE))
        for move in self.moves:
            if move.draw == "stock" and (top := next(stock, None)):
                if move.card == UNKNOWN:
                    vacant[move.seat].append(top)
                else:
                    places.setdefault(move.card, top)
            place(move.seat, move.discard)
        for seat, cards in enumerate(self.shown):
            for card in cards:
                place(seat, card)
        named = {at: NUMBERS[card] for card, at in places.items()}
        spare = (card for card, name in NAMES.items() if name not in places)
        deck = [named[at] if at in named else next(spare) for at in range(DECK_SIZE)]
        return deck, as_set(named.values())


def read_hand(hand: Part) -> Told:
    parts, upcard = hand["cards"].items(SEATS), hand["upcard"].card()
    dealt = [part.known_of(HAND_SIZE) for part in parts]
    require_once([*zip(parts, dealt, strict=True), (hand["upcard"], [upcard])])
    moves = list(map(_move, hand["moves"].items()))
    return Told(dealt, upcard, moves, _shown(hand, moves))

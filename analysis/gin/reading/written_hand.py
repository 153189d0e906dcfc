"""A recorded hand of Gin as it is written."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.reading.read_position import UNKNOWN
from analysis.reading.records.record_field import Field, padded
from analysis.reading.records.referee import require_once
from simcore.bits import NO_CARD
from simcore.cards import NUMBERS, as_set
from simcore.gin.rules import HAND_SIZE, SEATS

DRAWS = ("pass", "stock", "pile")
_AFTER_A_KNOCK = ("spread", "layoffs")


class WrittenMove(NamedTuple):
    part: Field
    seat: int
    draw: str
    card: str
    discard: str | None
    """None with a knock is an eleven-card gin; without one, the turn is not finished."""
    knock: bool


def _move(part: Field) -> WrittenMove:
    part.require_keys(("seat", "draw"), ("card", "discard", "knock", *_AFTER_A_KNOCK))
    seat, draw = part["seat"].number(0, SEATS - 1), part["draw"].word(DRAWS)
    knock = part["knock"].switch()
    # Only a knock's discard goes face down.
    discard = part["discard"].card(may_be_unknown=knock) if part["discard"].given else None
    if draw == "pass" and (part["card"].given or discard or knock):
        raise part.refusal("a pass has no card, discard or knock")
    if not knock and any(part[key].value for key in _AFTER_A_KNOCK):
        raise part.refusal("only a knock has a spread and layoffs")
    return WrittenMove(part, seat, draw, part["card"].card(may_be_unknown=True), discard, knock)


def _shown(hand: Field, moves: Sequence[WrittenMove]) -> list[list[str]]:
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


class WrittenHand(NamedTuple):
    """By seat, only the known cards are listed."""

    dealt: list[list[str]]
    upcard: str
    moves: list[WrittenMove]
    shown: list[list[str]]
    """Held at the end."""

    def shown_set(self, seat: int) -> int:
        return as_set(NUMBERS[card] for card in self.shown[seat])

    def deck(self) -> list[int]:
        """As far as the upcard."""
        cards = [*(card for known in self.dealt for card in padded(known, HAND_SIZE)), self.upcard]
        return [NUMBERS.get(card, NO_CARD) for card in cards]


def read_hand(hand: Field) -> WrittenHand:
    parts, upcard = hand["cards"].items(SEATS), hand["upcard"].card()
    dealt = [part.known_of(HAND_SIZE) for part in parts]
    require_once([*zip(parts, dealt, strict=True), (hand["upcard"], [upcard])])
    moves = list(map(_move, hand["moves"].items()))
    return WrittenHand(dealt, upcard, moves, _shown(hand, moves))

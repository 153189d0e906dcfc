"""A recorded hand of Gin as it is written."""

from itertools import pairwise
from typing import Any, NamedTuple

from analysis.gin.model.cards import card_names, high_ace_note, known_set, other_deal_note
from analysis.gin.model.melds import Melds, meldings
from analysis.gin.reading.recorded_position import lay_out_position
from analysis.reading.read_position import UNKNOWN
from analysis.reading.records.record_field import Field, padded
from analysis.reading.records.referee import require_once
from analysis.reading.sizes import MAX_SIZE
from simcore.bits import NO_CARD
from simcore.cards import NUMBERS
from simcore.gin.rules import HAND_SIZE, SEATS
from simcore.gin.stepper import GinStepper

DRAWS = ("pass", "stock", "pile")
_INFERABLE = ("spread", "layoffs", "melds", "deadwood")
_AFTER_A_KNOCK = ("spread", "layoffs", "melds", "inferred")


class WrittenMove(NamedTuple):
    part: Field
    seat: int
    draw: str | None
    """None where the record begins at a position after the draw."""
    card: str
    discard: str | None
    """With a knock, None may be an eleven-card gin; without one, the turn is not finished."""
    knock: bool


def _move(part: Field) -> WrittenMove:
    part.require_keys(("seat",), ("draw", "card", "discard", "knock", *_AFTER_A_KNOCK))
    seat = part["seat"].number(0, SEATS - 1)
    draw = part["draw"].word(DRAWS) if part["draw"].given else None
    knock = part["knock"].switch()
    discard = part["discard"].card(may_be_unknown=True) if part["discard"].given else None
    if draw is None and (part["card"].given or not (discard or knock)):
        raise part.refusal("'draw' is missing")
    if draw == "pass" and (part["card"].given or discard or knock):
        raise part.refusal("a pass has no card, discard or knock")
    if not knock and any(part[key].value for key in _AFTER_A_KNOCK):
        raise part.refusal("only a knock has a spread and layoffs")
    return WrittenMove(part, seat, draw, part["card"].card(may_be_unknown=True), discard, knock)


class WrittenShowdown(NamedTuple):
    """None stands for what the record does not say."""

    spread: Melds | None
    layoffs: int | None
    melds: Melds | None
    """The defender's own."""
    deadwood: list[int | None]
    points: list[int] | None

    @property
    def counts(self) -> dict[str, Any]:
        """The hand's key for the deadwood, if any was given."""
        return {} if self.deadwood == [None] * SEATS else {"deadwood": self.deadwood}


def _card_set(part: Field) -> int:
    names = part.cards()
    if UNKNOWN in names or len(names) > HAND_SIZE + 1:
        raise part.refusal("expected cards of one hand that all could see")
    return known_set(names)


def _melds(part: Field) -> Melds:
    """Several melds may be written as one, if they fall apart in only one way."""
    sets = runs = 0
    for meld in part.items():
        cards = _card_set(meld)
        ways, names = [way for way in meldings(cards) if way.cards == cards], card_names(cards)
        if not (cards and ways) or cards & (sets | runs):
            note = high_ace_note(cards) or "; put each meld in brackets"
            raise meld.refusal(f"{' '.join(names)} is no meld of its own{note}")
        if len(ways) > 1:
            raise meld.refusal(f"{' '.join(names)} melds in two ways; put each meld in brackets")
        sets, runs = sets | ways[0].sets, runs | ways[0].runs
    if (sets | runs).bit_count() > HAND_SIZE + 1:
        raise part.refusal("these are more cards than a hand has")
    return Melds(sets, runs)


def _showdown(hand: Field, knock: Field) -> WrittenShowdown:
    """What was only inferred is no evidence, and is inferred again."""
    inferred = [key.word(_INFERABLE) for key in knock["inferred"].items()]
    parts = {key: (hand if key == "deadwood" else knock)[key] for key in _INFERABLE}
    said = {key: part for key, part in parts.items() if part.given and key not in inferred}
    spread, melds = (_melds(said[key]) if key in said else None for key in ("spread", "melds"))
    laid = _card_set(said["layoffs"]) if "layoffs" in said else None
    if melds and laid and (twice := card_names(melds.cards & laid)):
        raise said["layoffs"].refusal(f"{twice[0]} is both melded and laid off")
    counts = said["deadwood"].items(SEATS) if "deadwood" in said else [Field(None)] * SEATS
    deadwood = [count.number(0, MAX_SIZE) if count.given else None for count in counts]
    points = None
    if hand["points"].given:
        points = [part.number(0, MAX_SIZE) for part in hand["points"].items(SEATS)]
    return WrittenShowdown(spread, laid, melds, deadwood, points)


def _has_eleventh(hand: Field, knock: WrittenMove | None, seat: int) -> bool:
    final = hand["final"][seat]
    may_have = knock is not None and (knock.seat, knock.discard) == (seat, None)
    return may_have and final.given and len(final.cards()) > HAND_SIZE


def _shown(hand: Field, knock: WrittenMove | None, said: WrittenShowdown) -> list[list[str]]:
    shown: list[list[str]] = [[] for _ in range(SEATS)]
    for seat, final in enumerate(hand["final"].items(SEATS) if hand["final"].given else ()):
        shown[seat] += final.known_of(HAND_SIZE + _has_eleventh(hand, knock, seat))
    if knock:
        shown[knock.seat] += card_names(said.spread.cards if said.spread else 0)
        shown[1 - knock.seat] += card_names(said.melds.cards if said.melds else 0)
        shown[1 - knock.seat] += card_names(said.layoffs or 0)
    return [list(dict.fromkeys(cards)) for cards in shown]


class WrittenHand(NamedTuple):
    """By seat, only the known cards are listed."""

    part: Field
    dealt: list[list[str]]
    """Or held, at a position."""
    upcard: str
    moves: list[WrittenMove]
    shown: list[list[str]]
    """Held at the end."""
    shows_eleven: bool
    showdown: WrittenShowdown

    def shown_set(self, seat: int) -> int:
        return known_set(self.shown[seat])

    def lay_out(self, stepper: GinStepper) -> None:
        """Deal the hand or set up its position, at the score that is on the table."""
        if self.part["position"].given:
            lay_out_position(stepper, self.part, list(map(known_set, self.dealt)))
            return
        cards = [*(card for known in self.dealt for card in padded(known, HAND_SIZE)), self.upcard]
        stepper.deal(int(self.part["dealer"].value), [NUMBERS.get(card, NO_CARD) for card in cards])


def _dealt(part: Field) -> list[str]:
    if part.given and UNKNOWN not in (cards := part.cards()) and other_deal_note(len(cards)):
        raise part.refusal(f"expected 10 cards, not {len(cards)}{other_deal_note(len(cards))}")
    return part.known_of(HAND_SIZE)


def _held(part: Field) -> list[str]:
    """By the seat that is to move at a position."""
    if len(cards := part.known()) not in (HAND_SIZE, HAND_SIZE + 1) or UNKNOWN in part.cards():
        raise part.refusal("a position needs all 10 or 11 cards of the seat that is to move")
    return cards


def _linked(moves: list[WrittenMove]) -> list[WrittenMove]:
    """A card that goes through the pile needs to be named only once."""
    for at, (throw, take) in enumerate(pairwise(list(moves))):
        if take.draw == "pile" and throw.discard == UNKNOWN and not throw.knock:
            moves[at] = moves[at]._replace(discard=take.card)
        elif take.draw == "pile" and take.card == UNKNOWN and throw.discard:
            moves[at + 1] = take._replace(card=throw.discard)
    return moves


def read_hand(hand: Field) -> WrittenHand:
    parts, position = hand["cards"].items(SEATS), hand["position"]
    mover = position["seat"].number(0, SEATS - 1) if position.given else None
    dealt = [_held(part) if seat == mover else _dealt(part) for seat, part in enumerate(parts)]
    if not (hand["upcard"].given or position.given):
        raise hand.refusal("'upcard' is missing")
    upcard = hand["upcard"].card(may_be_unknown=position.given)
    require_once([*zip(parts, dealt, strict=True), (hand["upcard"], [upcard])])
    moves = _linked(list(map(_move, hand["moves"].items())))
    knock = next((move for move in moves if move.knock), None)
    said = _showdown(hand, knock.part if knock else Field(None))
    shown = _shown(hand, knock, said)
    eleven = knock is not None and (
        len(shown[knock.seat]) > HAND_SIZE or _has_eleventh(hand, knock, knock.seat)
    )
    return WrittenHand(hand, dealt, upcard, moves, shown, eleven, said)

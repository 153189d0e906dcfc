"""The position at which a record of Gin begins: the view of the seat that is to move."""

from itertools import dropwhile
from typing import Any

from analysis.gin.model.cards import card_names, known_set
from analysis.gin.model.position import SETS, GinPosition
from analysis.reading.read_position import UNKNOWN
from analysis.reading.records.record_field import Field
from simcore.bits import NO_CARD
from simcore.cards import NAMES, NUMBERS
from simcore.gin.melds import deadwood, deadwood_after_discard
from simcore.gin.rules import DEAD_STOCK, DECK_SIZE, HAND_SIZE, SEATS, STOCK_SIZE
from simcore.gin.stepper import GinStepper
from simcore.gin.view import DISCARD, TAKE
from simcore.records import alone

_BY_TURN = ("drew", "threw")


def position_facts(position: GinPosition) -> dict[str, Any]:
    """As a record has it. What is empty, or as the rules have it anyway, is left out."""
    view, usual = position.view, {"knock_limit": position.rules["knock_limit"], "multiplier": 1}
    named: dict[str, Any] = {"drawn": position.decision == DISCARD and NAMES.get(view["drawn"])}
    named |= {field: card_names(view[field]) for field in SETS}
    for field in _BY_TURN:
        cards = (NAMES.get(card, UNKNOWN) for card in view[field][: view["turns"]].tolist())
        named[field] = list(dropwhile(UNKNOWN.__eq__, cards))
    return {
        **{field: position[field] for field in ("seat", "turns", "stock")},
        **{field: position[field] for field in usual if position[field] != usual[field]},
        **{field: cards for field, cards in named.items() if cards},
    }


def _card(part: Field) -> int:
    return NUMBERS.get(part.card(may_be_unknown=True), NO_CARD)


def _require_among(part: Field, cards: int, among: int, where: str) -> None:
    if strays := card_names(cards & ~among):
        raise part.refusal(f"{strays[0]} must be {where}")


def _read_numbers(told: Field, view: Any, has_drawn: bool) -> None:
    rules = view["rules"]
    # A turn that began with the stock dead, or that has just drawn its last card, is past its draw.
    stock = told["stock"].number(DEAD_STOCK + (not has_drawn), STOCK_SIZE)
    draws_now = has_drawn and view["legal"] == view["hand"]
    if stock == DEAD_STOCK and not (draws_now or rules["last_discard_knock"]):
        raise told["stock"].refusal("the hand is dead: no card may be taken from the pile now")
    if (drawn := STOCK_SIZE - stock - draws_now) < 0:
        raise told["stock"].refusal(f"a card has been drawn, so fewer than {stock} are left")
    turns = told["turns"].number(drawn, int(rules["max_turns"]) - (stock > DEAD_STOCK))
    view["stock"], view["turns"], view["turn"] = stock, turns, turns // SEATS + 1
    view["knock_limit"], view["multiplier"] = (limit := int(rules["knock_limit"])), 1
    if told["knock_limit"].given:
        least = 0 if rules["upcard_sets_limit"] else limit
        view["knock_limit"] = told["knock_limit"].number(least, limit)
    if told["multiplier"].given:
        view["multiplier"] = told["multiplier"].number(1, 1 + int(rules["spade_doubles"]))


def _read_pile(hand: Field, view: Any, theirs: int) -> None:
    """A card that has been in the pile is there still, or known to be held."""
    told, mine = hand["position"], int(view["hand"])
    sets = {key: known_set(told[key].known()) for key in SETS}
    view["upcard"] = upcard = _card(hand["upcard"])
    sets["pile"] |= 0 if upcard == NO_CARD else 1 << upcard
    _require_among(told["pile"], sets["pile"], ~(mine | theirs), "in the pile or a hand, not both")
    _require_among(told["my_known"], sets["my_known"], mine, "in this seat's hand")
    may_hold = theirs if theirs.bit_count() == HAND_SIZE else ~(mine | sets["pile"])
    _require_among(told["their_known"], sets["their_known"], may_hold, "in the other hand")
    if (theirs | sets["their_known"]).bit_count() > HAND_SIZE:
        raise told["their_known"].refusal("these are more cards than a hand has")
    lain = sets["pile"] | sets["my_known"] | sets["their_known"]
    for key, cards in sets.items():
        _require_among(told[key], cards, lain, "in the pile, or known to be held")
        view[key] = cards


def _read_turns(told: Field, view: Any) -> None:
    """The lists end with the latest finished turn."""
    lain, turns = int(view["pile"] | view["my_known"] | view["their_known"]), int(view["turns"])
    for key, seen in zip(_BY_TURN, (lain | int(view["hand"]), lain), strict=True):
        if len(parts := told[key].items()) > turns:
            raise told[key].refusal(f"{key} has {len(parts)} cards, for {turns} turns")
        view[key] = NO_CARD
        for turn, part in enumerate(parts, turns - len(parts)):
            if (card := _card(part)) != NO_CARD:
                _require_among(part, 1 << card, seen, "among the cards that this seat has seen")
                view[key][turn] = card
    view["drew"][turns] = view["drawn"]


def _read_view(hand: Field, view: Any, held: list[int]) -> int:
    """Fill a view that has its rules and sheet, and return the decision."""
    told = hand["position"]
    view["seat"], view["dealer"] = (seat := int(told["seat"].value)), hand["dealer"].value
    view["hand"], view["drawn"] = (mine := held[seat]), (drawn := _card(told["drawn"]))
    has_drawn, new = mine.bit_count() > HAND_SIZE, 0 if drawn == NO_CARD else 1 << drawn
    _require_among(told["drawn"], new, mine * has_drawn, "one of this seat's eleven cards")
    _read_pile(hand, view, held[1 - seat])
    view["legal"] = mine & ~(new & int(view["my_known"])) if has_drawn else 0
    view["deadwood"] = (
        deadwood_after_discard(mine, mine) if has_drawn and not new else deadwood(mine ^ new)
    )
    if not has_drawn and view["upcard"] == NO_CARD:
        raise hand.refusal("'upcard' is missing")
    _read_numbers(told, view, has_drawn)
    _read_turns(told, view)
    room = DECK_SIZE - mine.bit_count() - HAND_SIZE - int(view["stock"])
    if int(view["pile"]).bit_count() > room:
        raise told["pile"].refusal(f"a stock of {view['stock']} leaves the pile {room} cards")
    return DISCARD if has_drawn else TAKE


def lay_out_position(stepper: GinStepper, hand: Field, held: list[int]) -> None:
    """Set the position up, with each seat's known cards, on a stepper that has the score."""
    optional = ("drawn", "knock_limit", "multiplier", *SETS, *_BY_TURN)
    hand["position"].require_keys(("seat", "turns", "stock"), optional)
    view = alone(stepper.views[0])[0]
    decision = _read_view(hand, view, held)
    stepper.sit_at(view, decision, held[1 - int(view["seat"])])

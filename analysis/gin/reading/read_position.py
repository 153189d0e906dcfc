"""A Gin position as a player types it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from analysis.blocks import counted
from analysis.errors import InputError
from analysis.gin.model.cards import known_set, require_a_hand
from analysis.gin.model.position import SEAT_WORDS, THEM, GinPosition
from analysis.gin.reading.read_pile import WHO, RememberedPile, Timing, turns_of
from analysis.gin.reading.read_score import read_score
from analysis.model.position import Position
from analysis.model.rules import Rules
from analysis.reading.cards import read_cards
from analysis.reading.read_position import (
    ME,
    UNKNOWN,
    Cards,
    one_card,
    one_seat,
    read_option,
    read_with_gaps,
    some_cards,
)
from analysis.reading.sheets.source import SheetLike
from analysis.reading.sizes import Size, whole_number
from simcore.bits import NO_CARD
from simcore.cards import NAMES, NUMBERS
from simcore.gin.melds import deadwood_after_discard
from simcore.gin.rules import DEAD_STOCK, DECK_SIZE, HAND_SIZE, HISTORY, SEATS, STOCK_SIZE
from simcore.gin.typed_position import play_up_to
from simcore.gin.view import DISCARD, TAKE
from simcore.records import copied


def _number(name: str | None) -> int:
    return NUMBERS[name] if name else NO_CARD


def _in_order(option: str, given: Cards | None) -> list[str]:
    return [] if given is None else read_option(option, read_with_gaps, given)


def _check_hand(hand: list[str], upcard: str | None, drawn: str | None, taken: str | None) -> None:
    require_a_hand(hand)
    if drawn and taken:
        raise InputError("a turn has one draw: give --drawn or --taken, not both")
    if (new := drawn or taken) and (len(hand) == HAND_SIZE or new not in hand):
        raise InputError(f"the card just drawn or taken, {new}, must be one of the hand's eleven")
    if taken and upcard not in (None, taken):
        raise InputError(f"you took the upcard, {taken}; give {upcard} with the discards")
    if upcard in hand and not taken:
        raise InputError(f"{upcard} is given twice: in the hand and as the upcard; see --taken")


def _timing(
    known: RememberedPile, turn: int | None, stock: int | None, dealer: int | None, due: int | None
) -> Timing:
    """The dealer who is `due` by the sheet is only a guess, so it never costs a refusal."""
    if dealer is None and due is not None:
        with suppress(InputError):
            timing = known.earliest(turn, stock, due)
            if not timing.unnamed_takes and timing.stock > DEAD_STOCK:
                return timing
    return known.earliest(turn, stock, dealer)


def _show_history(view: Any, known: RememberedPile, timing: Timing) -> None:
    turns, first = timing.turns, timing.first_upcard
    view["drew"] = view["threw"] = NO_CARD
    for seat in range(SEATS):
        for card, turn in known.times(seat, turns).items():
            view["threw"][turn] = NUMBERS[card]
            if card in known.took[1 - seat]:
                view["drew"][turn + 1] = NUMBERS[card]
        if first in known.took[seat]:
            view["drew"][0] = _number(first)
    mine = known.all_discards(ME, turns, first)
    view["my_discards"], view["their_known"] = known_set(mine), known_set(known.kept[THEM])
    view["their_discards"] = known_set(known.all_discards(THEM, turns, first))
    i_had_it_first = first in known.took[ME] or not (turns or known.draws_now)
    offered_first = timing.dealer == ME or not i_had_it_first
    view["their_passes"] = known_set(
        {*mine, first if offered_first else None} - {*known.took[THEM]}
    )


def _before_drawing(
    view: Any, rules: Rules, known: RememberedPile, timing: Timing, new: str | None
) -> None:
    """Fill the view as it was when this turn began."""
    first, taken = timing.first_upcard, known.takes_it * known_set([known.offered])
    if first is None and (rules["upcard_sets_limit"] or rules["spade_doubles"]):
        raise InputError(f"{rules.name} rules depend on the first upcard; give --first-upcard")
    view["seat"], view["dealer"], view["stock"] = ME, timing.dealer, timing.stock + known.draws_now
    view["turns"], view["turn"] = timing.turns, timing.turns // SEATS + 1
    _show_history(view, known, timing)
    view["pile"], view["my_known"] = (
        known_set(known.pile) | taken,
        known_set(known.kept[ME]) & ~taken,
    )
    view["hand"], view["upcard"] = known_set(known.hand) & ~known_set([new]), _number(known.offered)
    view["drawn"] = NO_CARD


def _why_over(rules: Rules, known: RememberedPile, stock: int) -> str:
    if stock > DEAD_STOCK:
        return f"the hand is stalled: these rules allow {rules['max_turns']} turns"
    if stock == DEAD_STOCK and rules["last_discard_knock"] and not known.draws_now:
        return f"the hand is dead: the last discard, {known.offered}, lets you make no knock"
    return (
        f"the hand is dead: it ends with {DEAD_STOCK} cards in the stock, "
        f"and this turn would begin with {max(stock, 0)}"
    )


def _play_up_to_now(
    rules: Rules, sheet: Any, known: RememberedPile, timing: Timing, drawn: str | None
) -> tuple[Any, int, bool]:
    """The view after as much of this turn as the hand shows, the decision, and if a last call."""
    new = known.offered if known.takes_it else drawn
    if known.draws_now:
        from_stock = [card for card in known.hand if card not in known.took[ME]]
        if not from_stock or drawn not in (None, *from_stock):
            card = drawn or "every card held"
            raise InputError(f"{card} is in --i-took, so it was not just drawn; see --taken")
        new = drawn or from_stock[0]  # any will do, as it is forgotten again
    tables, views = rules.new_table()
    seen = copied(views[:1])
    if sheet is not None:
        seen["sheet"] = sheet
    view, stock = seen[0], timing.stock + known.draws_now
    _before_drawing(view, rules, known, timing, new)
    told = _number(timing.first_upcard), _number(new), known.takes_it
    begun = play_up_to(tables, views, seen, *told) if stock >= DEAD_STOCK else None
    is_last_call = begun == DISCARD and not known.draws_now
    if begun != TAKE and not is_last_call:
        raise InputError(_why_over(rules, known, stock))
    if known.draws_now and not drawn:
        hand = known_set(known.hand)
        view["drawn"] = view["drew"][timing.turns] = NO_CARD
        view["deadwood"] = deadwood_after_discard(hand, hand)
    return view, DISCARD if new or is_last_call else TAKE, is_last_call


def _gaps(known: RememberedPile, timing: Timing, forgotten: int) -> Iterator[str]:
    if timing.unnamed_takes:
        yield f"{counted(timing.unnamed_takes, 'draw')} from the pile went unnamed, by the stock."
    elif timing.turns and not known.took[THEM]:
        yield "The opponent has taken nothing from the pile (see --they-took)."
    for seat in range(SEATS):
        listed = len(known.discards(seat, timing.turns))
        if known.thrown[seat] and listed < len(turns_of(seat, timing.turns)):
            yield f"The discards listed for {WHO[seat]} are the latest ones."
    for card in sorted(known.kept[THEM].intersection(known.seen)):
        yield f"The opponent still holds {card} (if not, list it in --their-discards)."
    if fed := sorted({*known.took[THEM]} - {*known.thrown[ME], timing.first_upcard}):
        yield f"The opponent took {' '.join(fed)} from your discards (see --first-upcard)."
    if timing.turns and timing.first_upcard and not known.first_upcard:
        yield f"{timing.first_upcard} was the first upcard."
    if forgotten:
        yield f"The pile has {counted(forgotten, 'card')} that you did not name (see --discards)."


def _guesses(
    known: RememberedPile, timing: Timing, turn: object, stock: object, dealer: object
) -> Iterator[str]:
    own = timing.turns // SEATS + 1
    if turn is None and stock is None:
        which = "your first turn" if own == 1 else f"your turn {own}, the earliest that fits"
        yield f"This is {which}, with {timing.stock} cards in the stock (see --turn, --stock)."
    elif turn is None:
        yield f"This is your turn {own}, by the stock."
    elif stock is None:
        yield f"The stock has {timing.stock} cards, by the turn."
    if dealer is None:
        yield f"{WHO[timing.dealer].capitalize()} dealt (see --dealer)."
    if not timing.turns and len(known.hand) == HAND_SIZE:
        yield f"{known.offered} is the first upcard, so you may take it or pass."


def read_position(
    rules: Rules,
    cards: Cards,
    encoding: str | None = None,
    /,
    *,
    upcard: str | None = None,
    drawn: str | None = None,
    taken: str | None = None,
    discards: Cards | None = None,
    my_discards: Cards | None = None,
    their_discards: Cards | None = None,
    i_took: Cards | None = None,
    they_took: Cards | None = None,
    first_upcard: str | None = None,
    turn: Size | None = None,
    stock: Size | None = None,
    dealer: str | None = None,
    sheet: SheetLike | None = None,
    me: str | None = None,
    head_start: str | int | None = None,
    suit_order: str | None = None,
) -> Position:
    """The draw of a hand of ten cards, or the discard from one of eleven."""
    hand = read_cards(cards, suit_order=suit_order)
    upcard, first = one_card("upcard", upcard), one_card("first_upcard", first_upcard)
    drawn, taken = one_card("drawn", drawn), one_card("taken", taken)
    _check_hand(hand, upcard, drawn, taken)
    thrown = _in_order("my_discards", my_discards), _in_order("their_discards", their_discards)
    latest = next((card for card in thrown[THEM][-1:] if card != UNKNOWN), None)
    offered = taken or upcard or latest
    if offered is None and len(hand) == HAND_SIZE:
        raise InputError("with ten cards, give the top of the pile, as in --upcard 7H")
    took = some_cards("i_took", i_took, suit_order), some_cards("they_took", they_took, suit_order)
    earlier = [card for card in took[ME] if card != taken], took[THEM]
    seen = some_cards("discards", discards, suit_order)
    known = RememberedPile(hand, offered, taken is not None, thrown, earlier, seen, first)
    assumed: list[str] = []
    score, due = read_score(rules, sheet, me, encoding, assumed, head_start)
    timing = _timing(
        known,
        None if turn is None else whole_number("--turn", turn, 1, HISTORY // SEATS + 1),
        None if stock is None else whole_number("--stock", stock, 0, STOCK_SIZE),
        one_seat("dealer", dealer, SEAT_WORDS),
        due,
    )
    if not timing.turns and not offered:
        known.offered = timing.first_upcard
    scored = sheet is not None or head_start is not None
    view, decision, is_last_call = _play_up_to_now(
        rules, score if scored else None, known, timing, drawn
    )
    if is_last_call and not taken:
        assumed.append(f"The stock is dead, so you take {offered}, which counts only if you knock.")
    if known.draws_now and not drawn:
        assumed.append("You drew from the stock, so any card may go (see --taken).")
    placed = int(view["hand"] | view["pile"]).bit_count() + HAND_SIZE + timing.stock
    gaps = _gaps(known, timing, DECK_SIZE - placed)
    filled_in = (*_guesses(known, timing, turn, stock, dealer), *gaps, *assumed)
    return GinPosition(rules, view, decision, NAMES, scored, assumed=filled_in)

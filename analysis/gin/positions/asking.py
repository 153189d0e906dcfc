"""A Gin position as a player types it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from analysis.display import counted
from analysis.errors import InputError
from analysis.gin.positions.recollection import THEM, WHO, Recollection, Timing, turns_of
from analysis.gin.positions.standing import enter_sheet
from analysis.notation import read_cards
from analysis.positions.asking import (
    ME,
    UNKNOWN,
    Cards,
    one_card,
    one_seat,
    read_with_gaps,
    reading,
    set_table,
    some_cards,
)
from analysis.positions.knowledge import Knowledge
from analysis.rules import Rules
from analysis.sheets.source import SheetLike
from analysis.sizes import Size, whole_number
from simcore.bits import NO_CARD
from simcore.cards import NAMES, NUMBERS, as_set
from simcore.gin.melds import deadwood, deadwood_after_discard
from simcore.gin.rules import DEAD_STOCK, HAND_SIZE, HISTORY, SEATS, STOCK_SIZE
from simcore.gin.table import hand_limit, hand_multiplier
from simcore.gin.view import DISCARD, TAKE

_SEATS = ("me", "them")


def _set(names: Iterable[str | None]) -> int:
    return as_set(NUMBERS[name] for name in names if name)


def _number(name: str | None) -> int:
    return NUMBERS[name] if name else NO_CARD


def _in_order(option: str, given: Cards | None) -> list[str]:
    with reading(option):
        return [] if given is None else read_with_gaps(given)


def _check_hand(hand: list[str], upcard: str | None, drawn: str | None, taken: str | None) -> None:
    if len(hand) not in (HAND_SIZE, HAND_SIZE + 1):
        raise InputError(f"a Gin hand has 10 cards, or 11 before the discard, not {len(hand)}")
    if drawn and taken:
        raise InputError("a turn has one draw: give --drawn or --taken, not both")
    if (new := drawn or taken) and (len(hand) == HAND_SIZE or new not in hand):
        raise InputError(f"the card just drawn or taken, {new}, must be one of the hand's eleven")
    if taken and upcard not in (None, taken):
        raise InputError(f"you took the upcard, {taken}; give {upcard} with the discards")
    if upcard in hand and not taken:
        raise InputError(f"{upcard} is given twice: in the hand and as the upcard; see --taken")


def _timing(
    known: Recollection, turn: int | None, stock: int | None, dealer: int | None, due: int | None
) -> Timing:
    """The dealer who is `due` by the sheet is only a guess, so it never costs a refusal."""
    if dealer is None and due is not None:
        with suppress(InputError):
            timing = known.earliest(turn, stock, due)
            if not timing.unnamed_takes and timing.stock > DEAD_STOCK:
                return timing
    return known.earliest(turn, stock, dealer)


def _show_history(view: Any, known: Recollection, timing: Timing) -> None:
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
    view["my_discards"], view["my_known"] = _set(mine), _set(known.kept[ME])
    view["their_discards"] = _set(known.all_discards(THEM, turns, first))
    view["their_known"], view["pile"] = _set(known.kept[THEM]), _set(known.pile)
    i_had_it_first = first in known.took[ME] or not (turns or known.draws_now)
    offered_first = timing.dealer == ME or not i_had_it_first
    view["their_passes"] = _set({*mine, first if offered_first else None} - {*known.took[THEM]})


def _show(view: Any, known: Recollection, timing: Timing, drawn: str | None) -> None:
    view["seat"], view["dealer"], view["stock"] = ME, timing.dealer, timing.stock
    view["turns"], view["turn"] = timing.turns, timing.turns // SEATS + 1
    _show_history(view, known, timing)
    taken = known.offered if known.takes_it else None
    hand, new = _set(known.hand), taken or drawn
    view["hand"], view["drawn"] = hand, _number(new)
    view["drew"][timing.turns] = _number(new)
    view["upcard"] = _number(None if taken else known.offered)
    if len(known.hand) > HAND_SIZE:
        view["legal"] = hand & ~_set([taken])
    if len(known.hand) > HAND_SIZE and not new:
        view["deadwood"] = deadwood_after_discard(hand, hand)
    else:
        view["deadwood"] = deadwood(hand & ~_set([new]))


def _show_limit(view: Any, rules: Rules, first_upcard: str | None) -> None:
    if first_upcard is None and (rules["upcard_sets_limit"] or rules["spade_doubles"]):
        raise InputError(f"{rules.name} rules depend on the first upcard; give --first-upcard")
    view["knock_limit"] = hand_limit(view["rules"], _number(first_upcard))
    view["multiplier"] = hand_multiplier(view["rules"], _number(first_upcard))


def _is_last_call(rules: Rules, known: Recollection, timing: Timing) -> bool:
    """Whether the turn began with a dead stock. A hand that is over is refused."""
    found = timing.stock + known.draws_now
    if found < DEAD_STOCK or (
        found == DEAD_STOCK and (known.draws_now or not rules["last_discard_knock"])
    ):
        raise InputError(
            f"the hand is dead: it ends with {DEAD_STOCK} cards in the stock, "
            f"and this turn would begin with {max(found, 0)}"
        )
    if found > DEAD_STOCK and timing.turns >= int(rules["max_turns"]):
        raise InputError(f"the hand is stalled: these rules allow {rules['max_turns']} turns")
    return found == DEAD_STOCK


def _gaps(known: Recollection, timing: Timing, view: Any) -> Iterator[str]:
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
    size = STOCK_SIZE + 1 + HAND_SIZE - timing.stock - len(known.hand)
    if forgotten := size - int(view["pile"]).bit_count():
        yield f"The pile has {counted(forgotten, 'card')} that you did not name (see --discards)."


def _guesses(
    known: Recollection, timing: Timing, turn: object, stock: object, dealer: object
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
    suit_order: str | None = None,
) -> Knowledge:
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
    known = Recollection(hand, offered, taken is not None, thrown, earlier, seen, first)
    table, views = set_table(rules)
    view, assumed = views[ME], list[str]()
    due = enter_sheet(rules, table, sheet, me, assumed)
    timing = _timing(
        known,
        None if turn is None else whole_number("--turn", turn, 1, HISTORY // SEATS + 1),
        None if stock is None else whole_number("--stock", stock, 0, STOCK_SIZE),
        one_seat("dealer", dealer, _SEATS),
        due,
    )
    if not timing.turns and not offered:
        known.offered = timing.first_upcard
    last_call = _is_last_call(rules, known, timing)
    if last_call and not taken:
        known = Recollection([*hand, str(offered)], offered, True, thrown, earlier, seen, first)
        assumed.append(f"The stock is dead, so you take {offered}, which counts only if you knock.")
    view["sheet"] = table["sheet"]
    _show(view, known, timing, drawn)
    _show_limit(view, rules, timing.first_upcard)
    if last_call and deadwood_after_discard(view["hand"], view["legal"]) > view["knock_limit"]:
        raise InputError(f"the hand is dead: the last discard, {offered}, lets you make no knock")
    if known.draws_now and not drawn:
        assumed.append("You drew from the stock, so any card may go (see --taken).")
    assumed = [*_guesses(known, timing, turn, stock, dealer), *_gaps(known, timing, view), *assumed]
    decision = TAKE if len(known.hand) == HAND_SIZE else DISCARD
    return Knowledge(rules, view, decision, NAMES, sheet is not None, 0.0, tuple(assumed))

"""A recorded hand, played on by the judge from just before and just after each chance.

A world is a shuffled deck, into which the real cards are swapped as they come. So each rollout
differs from the one before it by one swap or one turn, and most of their noise cancels.
"""

from simcore.bits import NO_CARD, holds
from simcore.cards import PACK
from simcore.engine import Players
from simcore.gin.advice.rollouts import enter_hand
from simcore.gin.match import match_is_over
from simcore.gin.play import play_hand
from simcore.gin.rules import DECK_SIZE, SEATS
from simcore.gin.sheet import copy_sheet, settled_total
from simcore.gin.stepper import ask, make
from simcore.gin.table import DISCARDING, Table, deal
from simcore.jit import kernel, kernel_apart
from simcore.records import Array, Record
from simcore.rng import derive, open_streams, random_below, random_card, shuffle

_ENDINGS = 8  # of the match, for each rollout
_SHUFFLES = 6  # that a deal is compared with: nothing cancels their noise
_FIRST_ENDING, _FIRST_SHUFFLE, _FIRST_STEP = 100, 200, 300  # of a world's streams, after the seats'


class Step(Record):
    """A pass, a draw or a discard."""

    takes: bool
    card: int  # from the stock, or discarded; else NO_CARD, as where it is unknown
    counts: bool
    instead: int  # the cards that a draw is compared with; with none, the whole stock
    answer: int  # in the present world. A discard is a place in the deck, so swaps keep it legal


@kernel
def _place_of(deck: Array, card: int) -> int:
    place = 0
    while deck[place] != card:
        place += 1
    return place


@kernel
def _swap_in(deck: Array, place: int, card: int) -> None:
    deck[_place_of(deck, card)] = deck[place]
    deck[place] = card


@kernel_apart
def _replay(table: Table, views: Array, steps: Array, key: int) -> None:
    open_streams(table, views, key, 0)
    deal(table, views)
    for at in range(len(steps)):
        answer = steps[at].answer
        if table.phase == DISCARDING:
            make(table, views, table.deck[answer])
            answer = 0
        make(table, views, answer)


@kernel
def _final_margin(table: Table, ending: Table, later: Array, key: int) -> float:
    """Seat 0's, with later hands drawn from `later`, which is by dealer."""
    margins = 0
    for number in range(_ENDINGS):
        copy_sheet(ending.sheet, table.sheet, table.rules)
        ending.rng = derive(key, _FIRST_ENDING + number)
        ending.number, ending.dealer = table.number, table.dealer
        ending.winner, ending.points = table.winner, table.points
        enter_hand(ending)
        while not match_is_over(ending):
            hand = later[ending.dealer, random_below(ending, later.shape[1])]
            ending.winner, ending.points = hand.winner, hand.points
            enter_hand(ending)
        margins += settled_total(ending.sheet, ending.rules, 0)
        margins -= settled_total(ending.sheet, ending.rules, 1)
    return margins / _ENDINGS


@kernel_apart
def _worth(
    table: Table,
    views: Array,
    players: Players,
    steps: Array,
    ending: Table,
    later: Array,
    key: int,
) -> float:
    _replay(table, views, steps, key)
    play_hand(table, views, players)
    return _final_margin(table, ending, later, key)


@kernel
def _discarded_place(table: Table, views: Array, players: Players, card: int) -> int:
    """Where the seat's cards are unknown, the real discard takes the place of the judge's."""
    if holds(table.legal, card):
        return _place_of(table.deck, card)
    table.move = ask(table, views, players)
    make(table, views, table.move)  # which checks it
    place = _place_of(table.deck, table.move)
    if card != NO_CARD:
        _swap_in(table.deck, place, card)
    return place


@kernel
def weigh_hand(
    tables: Array,
    views: Array,
    players: Players,
    start: Array,
    dealt: Array,
    steps: Array,
    later: Array,
    seed: int,
    first: int,
    luck: Array,
) -> None:
    """By world, for seat 0: the deal's luck, each counted draw's, and the worth after the steps.

    `start[0]` has the score and the dealer, and is used up. `dealt` has NO_CARD where unknown.
    """
    tables[0] = start[0]
    table, ending = tables[0], start[0]
    for seat in range(SEATS):
        copy_sheet(views[seat].sheet, table.sheet, table.rules)
    for world in range(len(luck)):
        table.match = first + world
        key, shuffled = derive(seed, table.match), 0.0
        for number in range(_SHUFFLES):
            table.rng = derive(key, _FIRST_SHUFFLE + number)
            shuffle(table, table.deck, PACK)
            shuffled += _worth(table, views, players, steps[:0], ending, later, key) / _SHUFFLES
        for place in range(len(dealt)):
            if dealt[place] != NO_CARD:
                _swap_in(table.deck, place, dealt[place])
        luck[world, 0] = _worth(table, views, players, steps[:0], ending, later, key) - shuffled
        chance = 1
        for at in range(len(steps)):
            step, made = steps[at], steps[:at]
            _replay(table, views, made, key)
            if table.phase == DISCARDING:
                step.answer = _discarded_place(table, views, players, step.card)
                continue
            step.answer, top = step.takes, DECK_SIZE - table.stock
            if step.counts:
                lying, table.rng = table.deck[top], derive(key, _FIRST_STEP + at)
                if step.instead:
                    _swap_in(table.deck, top, random_card(table, step.instead))
                drawn = steps[: at + 1]
                luck[world, chance] = -_worth(table, views, players, drawn, ending, later, key)
                _swap_in(table.deck, top, lying)
                _swap_in(table.deck, top, step.card)
                luck[world, chance] += _worth(table, views, players, drawn, ending, later, key)
                chance += 1
            elif step.card != NO_CARD:
                _swap_in(table.deck, top, step.card)
        luck[world, chance] = _worth(table, views, players, steps, ending, later, key)

"""A recorded hand, played on by the judge from just before and just after each chance.

A world is a shuffled deck, into which the real cards are swapped as they come. So each rollout
differs from the one before it by one swap or one turn, and most of their noise cancels.
"""

from simcore.bits import NO_CARD, holds
from simcore.cards import PACK, place_of, put_card, stack
from simcore.engine import Players
from simcore.gin.advice.rollouts import ENDINGS, end_match
from simcore.gin.match import show_sheet
from simcore.gin.play import ask, make, play_hand
from simcore.gin.rules import DECK_SIZE
from simcore.gin.sheet import settled_total
from simcore.gin.table import DISCARDING, Table, deal
from simcore.jit import kernel, kernel_apart
from simcore.records import Array, Record
from simcore.rng import derive, open_streams, random_card, shuffle

_SHUFFLES = 6  # that a deal is compared with: nothing cancels their noise
_FIRST_ENDING, _FIRST_SHUFFLE, _FIRST_STEP = 100, 200, 300  # of a world's streams, after the seats'


class Step(Record):
    """A pass, a draw or a discard."""

    takes: bool
    card: int  # from the stock, or discarded; else NO_CARD, as where it is unknown
    counts: bool
    instead: int  # the cards that a draw is compared with; with none, the whole stock
    answer: int  # in the present world. A discard is a place in the deck, so swaps keep it legal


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
    """Seat 0's final margin."""
    _replay(table, views, steps, key)
    play_hand(table, views, players)
    margins = 0
    for number in range(ENDINGS):
        end_match(ending, table, later, derive(key, _FIRST_ENDING + number))
        margins += settled_total(ending.sheet, ending.rules, 0)
        margins -= settled_total(ending.sheet, ending.rules, 1)
    return margins / ENDINGS


@kernel
def _discarded_place(table: Table, views: Array, players: Players, card: int) -> int:
    """Where the seat's cards are unknown, the real discard takes the place of the judge's."""
    if holds(table.legal, card):
        return place_of(table.deck, card)
    table.move = ask(table, views, players)
    make(table, views, table.move)  # which checks it
    place = place_of(table.deck, table.move)
    if card != NO_CARD:
        put_card(table.deck, place, card)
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
    show_sheet(table, views)
    for world in range(len(luck)):
        table.match = first + world
        key, shuffled = derive(seed, table.match), 0.0
        for number in range(_SHUFFLES):
            table.rng = derive(key, _FIRST_SHUFFLE + number)
            shuffle(table, table.deck, PACK)
            shuffled += _worth(table, views, players, steps[:0], ending, later, key) / _SHUFFLES
        stack(table.deck, dealt)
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
                    put_card(table.deck, top, random_card(table, step.instead))
                drawn = steps[: at + 1]
                luck[world, chance] = -_worth(table, views, players, drawn, ending, later, key)
                put_card(table.deck, top, lying)
                put_card(table.deck, top, step.card)
                luck[world, chance] += _worth(table, views, players, drawn, ending, later, key)
                chance += 1
            elif step.card != NO_CARD:
                put_card(table.deck, top, step.card)
        luck[world, chance] = _worth(table, views, players, steps, ending, later, key)

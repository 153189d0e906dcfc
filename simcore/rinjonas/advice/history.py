"""The deal so far, and how well a hand explains what a seat did in it.

`past` has the view of whoever made each move, without their cards: the dealer's for laying aside,
and then one for each card played.
"""

from typing import Any

from simcore.bits import bit, count
from simcore.branchless import at_seat
from simcore.engine import MEMORY_WORDS, Players
from simcore.jit import kernel, kernel_apart
from simcore.parameters import MISFIT, SLIPS
from simcore.records import Array
from simcore.rinjonas.pack import PACK
from simcore.rinjonas.play import ask
from simcore.rinjonas.rules import DECK_SIZE, SEATS, TRICKS
from simcore.rinjonas.table import Table, deal, play_card, show_turn
from simcore.rinjonas.tricks import discardable, legal_cards, may_lay_aside
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, LEAD, View, left_of, unseen
from simcore.rng import open_streams

_LEAST_ODD = 0.02
BY_CHANCE = -1
_UNTOUCHED = 0


@kernel
def plays_made(table: Table) -> int:
    return table.trick * SEATS + table.position


@kernel
def odd_chance(view: View) -> float:
    """That a player is taken to make any legal move, rather than the strategy's."""
    return min(max(view.settings[SLIPS] + view.settings[MISFIT], _LEAST_ODD), 1.0)


@kernel
def _begin(table: Table, views: Array, known: View) -> None:
    table.number, table.dealer = known.deal, known.dealer
    for seat in range(SEATS):
        table.totals[seat] = known.totals[seat]
    for place in range(DECK_SIZE):
        table.deck[place] = PACK[place]
    deal(table, views)
    table.turned = known.turned
    for seat in range(SEATS):
        views[seat].turned, table.hands[seat] = known.turned, 0


@kernel
def retrace(tables: Array, views: Array, _players: Players, known: Array, past: Array) -> None:
    """Bring the table to the known view's position.

    Its `dealt` has just the cards played, and its `aside` all that may have been laid aside.
    """
    table, view = tables[0], known[0]
    _begin(table, views, view)
    show_turn(table, views[table.dealer], 0)
    past[0] = views[table.dealer]
    if count(view.hand) <= TRICKS:
        table.aside, table.seat = view.aside or unseen(view), left_of(table.dealer)
    for place in range(count(view.played)):
        show_turn(table, views[table.seat], 0)
        past[place + 1] = views[table.seat]
        play_card(table, views, view.plays[place])
    for seat in range(SEATS):
        table.dealt[seat] = table.hands[seat]
        earlier = view.dashes[seat] - table.deal_dashes[seat]
        table.dashes[seat] += earlier
        for seen in (views, past):
            for place in range(len(seen)):
                seen[place].dashes[seat] += earlier
    table.hands[view.seat] = view.hand


@kernel
def _ask_again(table: Table, present: View, view: View, players: Players, decision: int) -> int:
    """The strategy's usual move in a past view. Its memory is carried along in the present one."""
    table.seat, table.hands[view.seat], view.rng = view.seat, view.hand, _UNTOUCHED
    for word in range(MEMORY_WORDS):
        view.memory[word] = present.memory[word]
    slips, view.settings[SLIPS] = view.settings[SLIPS], 0
    move = at_seat(players, view.seat)[decision](view)
    view.settings[SLIPS] = slips
    for word in range(MEMORY_WORDS):
        present.memory[word] = view.memory[word]
    return move if view.rng == _UNTOUCHED else BY_CHANCE


@kernel_apart
def usual_pair(table: Table, views: Array, players: Players, past: Array, twelve: int) -> int:
    """What the dealer's strategy lays aside from these cards; nothing, if it is left to chance."""
    view, present = past[0], views[table.dealer]
    view.hand, view.legal = twelve, discardable(twelve)
    for word in range(MEMORY_WORDS):
        present.memory[word] = 0
    pair = _ask_again(table, present, view, players, LAY_ASIDE)
    return pair if may_lay_aside(table.rules, twelve, pair) else 0


@kernel_apart
def likelihood(
    table: Table, views: Array, players: Players, past: Array, seat: int, hand: int, aside: int
) -> float:
    """The chance of a seat's plays if it now has this hand. For the dealer, ask the pair first."""
    present, chance = views[seat], 1.0
    hand |= table.dealt[seat]
    for word in range(MEMORY_WORDS):
        present.memory[word] = past[0].memory[word] if seat == table.dealer else 0
    for place in range(plays_made(table)):
        view, card = past[place + 1], table.plays[place]
        if view.seat == seat:
            view.hand, view.legal, view.aside = hand, legal_cards(hand, view.led), aside
            move = _ask_again(table, present, view, players, FOLLOW if view.position else LEAD)
            slip = 1.0 if move == BY_CHANCE else odd_chance(view)
            chance *= slip / count(view.legal) + (1 - slip) * (move == card)
            hand ^= bit(card)
    return chance


@kernel_apart
def remind(table: Table, views: Array, players: Players, past: Array, seat: int) -> None:
    """Give a seat the memory that it would have, had it held these cards all along."""
    mover, hand = table.seat, table.hands[seat]
    aside = views[seat].aside = table.aside if seat == table.dealer else 0
    if aside:
        usual_pair(table, views, players, past, table.dealt[seat] | hand | aside)
    likelihood(table, views, players, past, seat, hand, aside)
    table.seat, table.hands[seat] = mover, hand


@kernel_apart
def enter_world(table: Table, views: Array, players: Players, past: Array, world: Any) -> None:
    """Give a retraced table the three hands and the cards laid aside."""
    table.aside = world[SEATS]
    for seat in range(SEATS):
        table.hands[seat] = world[seat]
        remind(table, views, players, past, seat)
        table.dealt[seat] |= world[seat] | views[seat].aside


@kernel
def usual_move(tables: Array, views: Array, players: Players, past: Array, key: int) -> int:
    table = tables[0]
    remind(table, views, players, past, table.seat)
    open_streams(table, views, key, table.number)
    return ask(table, views, players)

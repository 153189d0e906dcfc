"""A recorded deal and a shuffled one, each played out by the judge with the same later deals."""

from simcore.bits import NO_CARD
from simcore.engine import Players
from simcore.jit import kernel, kernel_apart
from simcore.records import Array
from simcore.rinjonas.finish import finish_matches
from simcore.rinjonas.pack import PACK
from simcore.rinjonas.rules import SEATS, TRICKS
from simcore.rinjonas.settlement import HALVES
from simcore.rinjonas.stepper import ask, make
from simcore.rinjonas.table import Table, deal, score_deal
from simcore.rinjonas.view import left_of
from simcore.rng import derive, open_streams, random_card, random_fraction, shuffle


@kernel
def _stack(deck: Array, dealt: Array) -> None:
    """Swap the known cards into their places."""
    for place in range(len(dealt)):
        for other in range(len(deck)):
            if dealt[place] != NO_CARD and deck[other] == dealt[place]:
                deck[other], deck[place] = deck[place], dealt[place]


@kernel_apart
def _play_loosely(table: Table, views: Array, players: Players, slips: float) -> None:
    deal(table, views)
    while table.trick < TRICKS:
        view = views[table.seat]
        move = ask(table, view, players)
        if table.aside and random_fraction(table) < slips:
            move = random_card(table, view.legal)
        make(table, views, move)
    score_deal(table)


@kernel
def weigh_deal(
    tables: Array,
    views: Array,
    players: Players,
    start: Array,
    dealt: Array,
    slips: float,
    spare: tuple[Array, Array],
    seed: int,
    first: int,
    cents: Array,
) -> None:
    """Fill the match's cents by world, shuffled or real deal, and seat, less earlier fines.

    `start[0]` has the score and the dealer, and `dealt` has NO_CARD where unknown. The share
    `slips` of the deal's cards is played at random. `spare` is a table and a match's row.
    """
    scored, rows = spare
    table, row = tables[0], rows[0]
    for world in range(len(cents)):
        key = derive(seed, first + world)
        for is_real in range(cents.shape[1]):
            tables[0] = start[0]
            table.match = first + world
            open_streams(table, views, key, table.number)
            shuffle(table, table.deck, PACK)
            if is_real:
                _stack(table.deck, dealt)
            _play_loosely(table, views, players, slips)
            table.number, table.dealer = table.number + 1, left_of(table.dealer)
            scored[0] = table
            for seat in range(SEATS):
                row.bower_fines[seat] = row.trickless_fines[seat] = 0
            finish_matches(table, views, players, seed, first + world, rows, rows, scored)
            for seat in range(SEATS):
                cents[world, is_real, seat] = row.stake[seat] / HALVES

"""A recorded deal and a shuffled one, each played out by the judge with the same later deals."""

from simcore.cards import stack
from simcore.engine import Players
from simcore.jit import kernel, kernel_apart
from simcore.records import Array
from simcore.rinjonas.advice.rollouts import finish_match
from simcore.rinjonas.pack import PACK
from simcore.rinjonas.play import ask, make
from simcore.rinjonas.rules import SEATS, TRICKS
from simcore.rinjonas.settlement import HALVES
from simcore.rinjonas.table import Table, deal
from simcore.rng import derive, random_card, random_fraction, shuffle_pack


@kernel_apart
def _play_loosely(table: Table, views: Array, players: Players, slips: float) -> None:
    deal(table, views)
    while table.trick < TRICKS:
        move = ask(table, views, players)
        if table.aside and random_fraction(table) < slips:
            move = random_card(table, views[table.seat].legal)
        make(table, views, move)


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
            shuffle_pack(table, views, PACK, key, table.number)
            if is_real:
                stack(table.deck, dealt)
            _play_loosely(table, views, players, slips)
            finish_match(table, views, players, seed, scored, rows)
            for seat in range(SEATS):
                cents[world, is_real, seat] = row.stake[seat] / HALVES

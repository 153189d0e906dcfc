"""The order of play: the steps that each game writes once, and the one loop that plays matches.

Whatever else plays (starts, rollouts, lessons, environments, the steppers) takes the same steps.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from simcore.engine import Players
from simcore.jit import kernel
from simcore.records import Array
from simcore.rng import derive, shuffle_pack

OVER = 3
"""In place of a decision, once the deal is over and scored."""
NO_ROOM = -1

Step: TypeAlias = Callable[..., Any]
"""A kernel. numba cannot call one through a tuple, so each is first given a name of its own."""


class Order(NamedTuple):
    """A game's steps. `key` is the match's, from which all its chance comes."""

    pack: Array
    begin_match: Callable[[Any, Array, int], None]
    """Of the table, its views and the key: no score, and a dealer drawn."""
    deal: Callable[[Any, Array], None]
    """From the deck as it lies."""
    pending: Callable[[Any], int]
    """The decision of the seat whose move it is, or OVER."""
    is_forced: Callable[[Any], bool]
    """Whether the engine answers it with 0, and asks nobody."""
    ask: Callable[[Any, Array, Players], int]
    make: Callable[[Any, Array, int], None]
    play_deal: Callable[[Any, Array, Players], None]
    """`ask` and `make`, from any position to the end of the deal."""
    write_deal: Callable[[Any, Any], None]
    add_deal: Callable[[Any, Any], None]
    """To the match's row."""
    pass_the_deal: Callable[[Any, Array], None]
    match_is_over: Callable[[Any], bool]
    write_match: Callable[[Any, Any], None]


@kernel
def copy_table(tables: Array, views: Array, other_tables: Array, other_views: Array) -> None:
    """Make the first of the other tables, and its views, the same as the first of these."""
    other_tables[0] = tables[0]
    for seat in range(len(other_views)):
        other_views[seat] = views[seat]


def match_loop(order: Order, resume: Step, play: Step | None = None) -> Any:
    """The kernel that plays whole matches from a `start`, which only these two steps look into.

    `resume(table, views, row, start)` sets up a match that has just begun.
    `play(table, views, players, key, earlier, noted, start)` deals and plays the deal that follows
    so many `earlier` ones. It returns how many moves are now `noted`, or NO_ROOM.
    """
    pack, begin_match, deal, play_deal = order.pack, order.begin_match, order.deal, order.play_deal
    write_deal, add_deal, pass_the_deal = order.write_deal, order.add_deal, order.pass_the_deal
    match_is_over, write_match = order.match_is_over, order.write_match

    @kernel
    def play_plainly(
        table: Any, views: Array, players: Players, key: int, earlier: int, noted: int, start: Any
    ) -> int:
        shuffle_pack(table, views, pack, key, table.number)
        deal(table, views)
        play_deal(table, views, players)
        return 0

    play_next = play or play_plainly

    @kernel
    def play_matches(
        table: Any,
        views: Array,
        players: Players,
        seed: int,
        first: int,
        match_rows: Array,
        deal_rows: Array | None,
        log: Array | None,
        start: Any,
    ) -> tuple[int, int, int]:
        """Fill blank rows, and return how many matches, deals and moves they hold.

        `deal_rows` and `log` (the table after each deal) may be empty. Play stops at the first
        match that the rows cannot hold.
        """
        deals = noted = 0
        for played in range(len(match_rows)):
            row, key, before = match_rows[played], derive(seed, first + played), (deals, noted)
            table.match = first + played
            begin_match(table, views, key)
            resume(table, views, row, start)
            row.first_dealer, row.deals = table.dealer, 0
            while not match_is_over(table):
                noted = play_next(table, views, players, key, row.deals, noted, start)
                if noted == NO_ROOM or (deal_rows is not None and 0 < len(deal_rows) <= deals):
                    return played, before[0], before[1]
                if deal_rows is not None and len(deal_rows):
                    write_deal(deal_rows[deals], table)
                if log is not None and len(log):
                    log[deals] = table
                add_deal(row, table)
                pass_the_deal(table, views)
                row.deals, deals = row.deals + 1, deals + 1
            write_match(row, table)
        return len(match_rows), deals, noted

    return play_matches

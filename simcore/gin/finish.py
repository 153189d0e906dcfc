"""Playing a match out from a given score sheet."""

from dataclasses import replace

from simcore.engine import Players
from simcore.gin.match import ENGINE, play_from
from simcore.gin.table import Table
from simcore.jit import kernel
from simcore.records import Array


@kernel
def finish_matches(
    table: Table,
    views: Array,
    players: Players,
    seed: int,
    first: int,
    match_rows: Array,
    _hand_rows: Array,
    start: Array,
) -> tuple[int, int]:
    """Like `play_matches`, whose signature it shares, but each match goes on from `start[0]`."""
    return play_from(table, views, players, seed, first, match_rows, None, None, start[0])


FINISHING = replace(ENGINE, play_matches=finish_matches)

"""One position with many line-ups of players in turn, since a call from Python for each is slow.

`kept` is the retraced table, its views and the past. Each line-up works on a copy of those.
"""

from typing import Annotated, TypeAlias

import numpy as np

from simcore.decisions import players_at
from simcore.engine import Players
from simcore.jit import kernel, kernel_apart
from simcore.order import copy_table
from simcore.parameters import MISFIT, SETTINGS
from simcore.records import Array, Record
from simcore.rinjonas.advice.rollouts import roll_out
from simcore.rinjonas.advice.worlds import USUAL, draw_worlds, explain, weigh, weigh_listed
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.view import DECISIONS

Three: TypeAlias = tuple[Array, Array, Array]
_MISFIT_OF_A_GUESS = 0.04  # so that one odd move is no proof of who made it


class LineUp(Record):
    settings: Annotated[Array, np.float64, (SEATS, SETTINGS)]
    decisions: Annotated[Array, np.int64, (SEATS, len(DECISIONS))]


@kernel
def _seat(
    tables: Array, views: Array, like: Players, past: Array, kept: Three, line_up: LineUp
) -> Players:
    _set_table(tables, views, past, kept, line_up)
    return players_at(like, line_up.decisions)


@kernel_apart
def _set_table(tables: Array, views: Array, past: Array, kept: Three, line_up: LineUp) -> None:
    copy_table(kept[0], kept[1], tables, views)
    for place in range(len(past)):
        past[place] = kept[2][place]
    for seen in (views, past):
        for view in seen:
            for at in range(SETTINGS):
                view.settings[at] = line_up.settings[view.seat, at]


@kernel
def explain_each(
    tables: Array,
    views: Array,
    like: Players,
    past: Array,
    kept: Three,
    line_ups: Array,
    unknown: Array,
    chances: Array,
) -> None:
    for place in range(len(line_ups)):
        players = _seat(tables, views, like, past, kept, line_ups[place])
        for view in past:
            view.settings[MISFIT] = _MISFIT_OF_A_GUESS
        explain(tables, views, players, past, unknown, chances[place])


@kernel
def weigh_each(
    tables: Array,
    views: Array,
    like: Players,
    past: Array,
    kept: Three,
    line_ups: Array,
    unknown: Array,
    weights: Array,
    ceilings: Array,
) -> None:
    for place in range(len(line_ups)):
        players = _seat(tables, views, like, past, kept, line_ups[place])
        ceilings[place, 0], ceilings[place, 1] = weigh(
            tables, views, players, past, unknown, weights[place]
        )


@kernel
def weigh_listed_each(
    tables: Array,
    views: Array,
    like: Players,
    past: Array,
    kept: Three,
    line_ups: Array,
    unknown: Array,
    worlds: Array,
    weights: Array,
) -> None:
    for place in range(len(line_ups)):
        players = _seat(tables, views, like, past, kept, line_ups[place])
        for at in range(len(worlds)):
            weights[place, at] = weigh_listed(
                tables[0], views, players, past, unknown[0], worlds[at]
            )


@kernel
def draw_each(
    tables: Array,
    views: Array,
    like: Players,
    past: Array,
    kept: Three,
    line_ups: Array,
    unknown: Array,
    weights: Array,
    ceilings: Array,
    shares: Array,
    worlds: Array,
) -> None:
    """A share is a line-up's place, a seed, a first world and a count. Their worlds follow on."""
    row = 0
    for share in shares:
        place, seed, first, count = share[0], share[1], share[2], share[3]
        players = _seat(tables, views, like, past, kept, line_ups[place])
        most = ceilings[place, 0], ceilings[place, 1]
        totals, own = weights[place, USUAL], worlds[row : row + count]
        draw_worlds(tables, views, players, past, unknown, totals, most, seed, first, own)
        row += count


@kernel
def roll_out_each(
    tables: Array,
    views: Array,
    like: Players,
    past: Array,
    kept: Three,
    line_ups: Array,
    shares: Array,
    worlds: Array,
    moves: Array,
    pools: Array,
    spare: Three,
    outcomes: Array,
) -> None:
    row = 0
    for share in shares:
        place, seed, first, count = share[0], share[1], share[2], share[3]
        players = _seat(tables, views, like, past, kept, line_ups[place])
        own = slice(row, row + count)
        roll_out(
            tables,
            views,
            players,
            past,
            worlds[own],
            moves,
            seed,
            first,
            pools[place],
            spare,
            outcomes[own],
        )
        row += count

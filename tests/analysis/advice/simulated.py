"""Decisions of seat 0 in simulated matches, with the truth that it could not see."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from analysis.model.rules import STEPPER
from analysis.rows.moves import moves_of
from simcore.records import copied
from simcore.rng import derive, open_streams

_BATCH = 100
_MATCHES = {"gin": 30, "rinjonas": 200}
"""For a batch: enough that its decisions seldom share a deal."""


class Met(NamedTuple):
    made: Any
    table: Any
    views: Any
    log: Any
    """The table after each deal of the match, as it was played out."""

    @property
    def end(self):
        return self.log[self.table["number"]]


@lru_cache(4)
def _batch(seating, kind, seed, batch):
    matches, kinds = _MATCHES[seating.game.name], moves_of(seating.game).kinds
    rows = seating.play_moves(seed, batch * matches, matches)
    wanted = (rows["seat"] == 0) & (rows["kind"] == kinds.index(kind)) & ~rows["forced"]
    places = np.flatnonzero(wanted)
    return rows, np.random.default_rng([seed, batch]).choice(places, _BATCH, len(places) < _BATCH)


@lru_cache(max(_MATCHES.values()))
def _log(seating, seed, match):
    return copied(seating.play_logged(seed, match).log)


def _is_at(stepper, row):
    if (stepper.seat, stepper.decision) != (0, row["decision"]):
        return False
    return all(
        stepper.view[each] == row[each] for each in ("hand", "turn") if each in row.dtype.names
    )


def simulated(seating, kind, seed, number):
    """Each decision of the kind is equally likely."""
    rows, places = _batch(seating, kind, seed, number // _BATCH)
    place = places[number % _BATCH]
    row, (tables, views) = rows[place], seating.new_table()
    match, deal = int(row["match"]), int(row["number"])
    log, stepper = _log(seating, seed, match), seating.game[STEPPER](tables[0], views)
    for earlier in range(deal):
        tables.view(np.uint8)[:] = log[earlier : earlier + 1].view(np.uint8)
        stepper.pass_the_deal()
    open_streams(stepper.table, views, derive(seed, match), deal)
    stepper.deal(log[deal]["dealer"], log[deal]["deck"].tolist())
    while not _is_at(stepper, row):
        stepper.make(stepper.ask(seating.decisions))
    so_far = rows[place - row["step"] : place + 1]
    made = moves_of(seating.game).played(seating.rules, so_far, stepper.seen(), 0.0)
    return Met(made, stepper.table, views, log)

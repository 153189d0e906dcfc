"""Finding a decision of seat 0 in simulated play."""

from simcore.bits import count
from simcore.engine import Players
from simcore.jit import kernel
from simcore.records import Array
from simcore.rinjonas.advice.noted_moves import DISCARDS, FOLLOWING, LATER_LEAD, OPENING_LEAD
from simcore.rinjonas.advice.splits import count_pairs
from simcore.rinjonas.match import play_matches
from simcore.rinjonas.play import make, show
from simcore.rinjonas.rules import DEALS, SEATS, TRICKS
from simcore.rinjonas.table import Table, deal
from simcore.rinjonas.view import View, left_of
from simcore.rng import derive, random_below

_ASKER = 0
_FINDING_STREAM = -1


@kernel
def is_choice(view: View, kind: int) -> bool:
    if kind == DISCARDS:
        return count_pairs(view.rules, view.hand, 0) > 1
    return (view.position > 0) == (kind == FOLLOWING) and count(view.legal) > 1


@kernel
def _pick_deal(table: Table, log: Array, kind: int) -> int:
    """Seat 0 lays aside in just one deal of a match, and opens just one."""
    for number in range(DEALS):
        dealer = log[number].dealer
        if kind <= OPENING_LEAD and (dealer if kind == DISCARDS else left_of(dealer)) == _ASKER:
            return number
    return random_below(table, DEALS)


@kernel
def _pick_trick(table: Table, kind: int) -> int:
    earliest = 1 if kind == LATER_LEAD else 0
    return 0 if kind == OPENING_LEAD else earliest + random_below(table, TRICKS - earliest)


@kernel
def _rewind(tables: Array, views: Array, scored: Table) -> None:
    tables[0] = scored
    table = tables[0]
    for seat in range(SEATS):
        table.totals[seat] -= scored.points[seat]
        table.dashes[seat] -= scored.deal_dashes[seat]
    deal(table, views)


@kernel
def find(
    tables: Array,
    views: Array,
    players: Players,
    kind: int,
    seed: int,
    number: int,
    rows: tuple[Array, Array],
    log: Array,
) -> None:
    """Leave the true position on the table, and in `log` its match's tables after each deal.

    Each try picks a turn blindly, in a new match, so every decision has the same chance.
    """
    table, (match_rows, no_deal_rows) = tables[0], rows
    key, match = derive(derive(seed, _FINDING_STREAM), number), 0
    while True:
        play_matches(table, views, players, key, match, match_rows, no_deal_rows, log, log[:0])
        match += 1
        table.rng = derive(key, -match)
        scored, trick = log[_pick_deal(table, log, kind)], _pick_trick(table, kind)
        _rewind(tables, views, scored)
        if kind != DISCARDS:
            make(table, views, scored.aside)
            while table.trick < trick or table.seat != _ASKER:
                make(table, views, scored.plays[count(table.played)])
        show(table, views[_ASKER])
        if is_choice(views[_ASKER], kind):
            return

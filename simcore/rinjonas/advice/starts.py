"""The match loop for a start, which is a view of seat 0.

Before play, its `hand` has the printed cards that are dealt for sure. Its `turned` card, printed
too, and its `dealer` may be open. A start that fixes nothing gives the matches of the plain loop.
"""

from typing import Any

import numpy as np

from simcore.bits import NO_CARD, bit, count, first, holds, rest
from simcore.cards import put_card
from simcore.engine import NOBODY, Players
from simcore.jit import kernel, kernel_apart
from simcore.noted_moves import note_matches
from simcore.order import copy_table, match_loop
from simcore.records import Array
from simcore.rinjonas.advice.history import enter_world, retrace
from simcore.rinjonas.advice.noted_moves import note_deal
from simcore.rinjonas.match import ORDER
from simcore.rinjonas.pack import PACK
from simcore.rinjonas.rows import MatchRow
from simcore.rinjonas.rules import DECK_SIZE, LAID_ASIDE, SEATS, TRICKS
from simcore.rinjonas.table import Table, deal
from simcore.rinjonas.view import View
from simcore.rng import open_streams, random_below, random_card, shuffle_pack

_ME, _TOP = 0, 0
_DEALERS_CARDS = TRICKS + LAID_ASIDE
# By the dealer's seat, the places in the deck from which seat 0 is served, but for the top one.
_MY_PLACES = np.array(
    [
        [7, 8, 9, 18, 19, 20, 21, 28, 29, 30, DECK_SIZE - 1],
        [4, 5, 6, 14, 15, 16, 17, 25, 26, 27, NO_CARD],
        [1, 2, 3, 10, 11, 12, 13, 22, 23, 24, NO_CARD],
    ]
)


@kernel
def _ways(places: int, cards: int) -> int:
    """In which so many cards can lie in these places."""
    ways = 1
    for placed in range(cards):
        ways *= max(places - placed, 0)
    return ways


@kernel
def _dealer(table: Table, start: View) -> int:
    """The dealer holds more cards, so whoever is known to hold some is more likely to deal."""
    if start.dealer != NOBODY or not start.hand:
        return table.dealer if start.dealer == NOBODY else start.dealer
    if holds(start.hand, start.turned):
        return _ME
    mine = _ways(_DEALERS_CARDS - (start.turned != NO_CARD), count(start.hand))
    theirs = _ways(TRICKS, count(start.hand))
    chance = random_below(table, mine + (SEATS - 1) * theirs)
    return _ME if chance < mine else 1 + (chance - mine) // theirs


@kernel_apart
def _stack(table: Table, start: View) -> None:
    cards, turned = start.hand, start.turned
    is_open = turned == NO_CARD and table.dealer == _ME
    if is_open and random_below(table, _DEALERS_CARDS) < count(cards):
        turned = random_card(table, cards)
    if turned != NO_CARD:
        put_card(table.deck, _TOP, turned)
        cards &= ~bit(turned)
    for place in range(count(cards)):
        put_card(table.deck, _MY_PLACES[table.dealer, place], first(cards))
        cards = rest(cards)


@kernel_apart
def _enter_world(
    tables: Array, views: Array, players: Players, start: View, worlds: Any, known: Any
) -> bool:
    """Whether the start is in mid-play, where the table now is.

    A world has the other two hands, and the cards laid aside unless seat 0 knows them.
    """
    if worlds is None:
        return False
    table, match, (known_tables, known_views, past, first_match) = tables[0], tables[0].match, known
    copy_table(known_tables, known_views, tables, views)
    table.match, world = match, worlds[match - first_match]
    enter_world(
        table, views, players, past, (start.hand, world[0], world[1], start.aside | world[2])
    )
    return True


@kernel
def _resume(table: Table, _views: Array, row: MatchRow, given: Any) -> None:
    start, fines = given[:2]
    table.number, table.dealer = start.deal, _dealer(table, start)
    for seat in range(SEATS):
        table.totals[seat], table.dashes[seat] = start.totals[seat], start.dashes[seat]
        row.bower_fines[seat] = fines[seat]


@kernel
def _play(
    table: Table, views: Array, players: Players, key: int, earlier: int, noted: int, given: Any
) -> int:
    start, _, notes, tables, worlds, known = given
    if not earlier and _enter_world(tables, views, players, start, worlds, known):
        open_streams(table, views, key, table.number)
    else:
        shuffle_pack(table, views, PACK, key, table.number)
        if not earlier:
            _stack(table, start)
        deal(table, views)
    return note_deal(table, views, players, noted, notes)


_play_matches = match_loop(ORDER, _resume, _play)


@kernel
def play_matches(
    tables: Array,
    views: Array,
    players: Players,
    seed: int,
    first_match: int,
    rows: tuple[Array, Array, Array],
    wanted: int,
    met: Array,
    starts: Array,
    fines: Array,
    worlds: Array | None,
    known: Array,
    known_views: Array,
    past: Array,
) -> tuple[int, int, int]:
    """Fill blank rows of matches, deals and moves, and return how many of each.

    The last two may be empty. Play stops at a match that they cannot hold. With a world for
    each match, the start is in mid-play, and `known` is a newly set table that names the trumps.
    """
    table, start, (match_rows, deal_rows, moves) = tables[0], starts[0], rows
    if worlds is not None:
        trumps = known[0].trumps
        retrace(known, known_views, players, starts, past)
        known[0].trumps = trumps
    given = (
        start,
        fines,
        (moves, wanted, met),
        tables,
        worlds,
        (known, known_views, past, first_match),
    )
    played, deals, noted = _play_matches(
        table, views, players, seed, first_match, match_rows, deal_rows, None, given
    )
    note_matches(moves[:noted], match_rows)
    return played, deals, noted

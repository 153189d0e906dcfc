"""The match loop for a start, which is a view of seat 0.

Before play, its `hand` has the printed cards that are dealt for sure. Its `turned` card, printed
too, and its `dealer` may be open. A start that fixes nothing gives the matches of the plain loop.
"""

import numpy as np

from simcore.bits import NO_CARD, bit, count, first, holds, rest
from simcore.cards import put_card
from simcore.engine import NOBODY, Players
from simcore.jit import kernel, kernel_apart
from simcore.records import Array
from simcore.rinjonas.advice.history import remind, retrace
from simcore.rinjonas.advice.starts.moves import MOST_MOVES, note_deal, note_match
from simcore.rinjonas.pack import PACK
from simcore.rinjonas.play import play_deal
from simcore.rinjonas.rows import add_fines, write_deal, write_match
from simcore.rinjonas.rules import DEALS, DECK_SIZE, LAID_ASIDE, SEATS, TRICKS
from simcore.rinjonas.table import Table, deal
from simcore.rinjonas.view import View, left_of
from simcore.rng import derive, draw_dealer, open_streams, random_below, random_card, shuffle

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
def _dealer(table: Table, start: View, key: int) -> int:
    """The dealer holds more cards, so whoever is known to hold some is more likely to deal."""
    drawn = draw_dealer(table, key, SEATS)
    if start.dealer != NOBODY or not start.hand:
        return drawn if start.dealer == NOBODY else start.dealer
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
    table: Table, views: Array, players: Players, past: Array, start: View, world: Array
) -> None:
    """A world has the other two hands, and the cards laid aside unless seat 0 knows them."""
    table.aside = start.aside | world[SEATS - 1]
    for seat in range(SEATS):
        if seat != _ME:
            table.hands[seat] = world[seat - 1]
        remind(table, views, players, past, seat)
        table.dealt[seat] |= table.hands[seat] | views[seat].aside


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

    The last two may be empty. Play stops before a match that they might not hold. With a world for
    each match, the start is in mid-play, and `known` is a newly set table that names the trumps.
    """
    table, start, (match_rows, deal_rows, moves) = tables[0], starts[0], rows
    if worlds is not None:
        trumps = known[0].trumps
        retrace(known, known_views, players, starts, past)
        known[0].trumps = trumps
    deals = made = 0
    for played in range(len(match_rows)):
        if 0 < len(deal_rows) < deals + DEALS or 0 < len(moves) < made + MOST_MOVES:
            return played, deals, made
        row, match, made_before = match_rows[played], first_match + played, made
        key = derive(seed, match)
        table.dealer = _dealer(table, start, key)
        row.first_dealer, row.deals = table.dealer, DEALS - start.deal
        for seat in range(SEATS):
            table.totals[seat], table.dashes[seat] = start.totals[seat], start.dashes[seat]
            row.bower_fines[seat] = fines[seat]
        for number in range(start.deal, DEALS):
            table.match, table.number = match, number
            if worlds is not None and number == start.deal:
                tables[0] = known[0]
                table.match = match
                for seat in range(SEATS):
                    views[seat] = known_views[seat]
                _enter_world(table, views, players, past, start, worlds[played])
                open_streams(table, views, key, number)
            else:
                open_streams(table, views, key, number)
                shuffle(table, table.deck, PACK)
                if number == start.deal:
                    _stack(table, start)
                deal(table, views)
            if len(moves):
                made = note_deal(table, views, players, moves, made, wanted, met)
            else:
                play_deal(table, views, players)
            add_fines(row, table)
            if len(deal_rows):
                write_deal(deal_rows[deals], table)
            table.dealer = left_of(table.dealer)
            deals += 1
        write_match(row, table)
        note_match(moves, made_before, made, row)
    return len(match_rows), deals, made

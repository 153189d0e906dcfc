"""The match loop for a start, which is a view of seat 0.

Before play, its `hand` has the cards that are dealt for sure, and its `upcard` and `dealer` may be
open. A start that fixes nothing gives the matches of the plain loop.
"""

from typing import Any

from simcore.bits import NO_CARD, bit, first, rest
from simcore.cards import PACK, put_card
from simcore.engine import NOBODY, Players
from simcore.gin.advice.hands import weigh_cards
from simcore.gin.advice.noted_moves import note_hand
from simcore.gin.advice.worlds import deal_world, world_key
from simcore.gin.match import ORDER, show_sheet
from simcore.gin.rows import MatchRow
from simcore.gin.rules import HAND_SIZE, SEATS
from simcore.gin.sheet import copy_sheet
from simcore.gin.stepper import sit_down
from simcore.gin.table import DRAWING, KNOCKING, UPCARD_PLACE, Table, deal
from simcore.gin.view import View
from simcore.jit import kernel, kernel_apart
from simcore.noted_moves import note_matches
from simcore.order import copy_table, match_loop
from simcore.records import Array
from simcore.rng import shuffle_pack


@kernel_apart
def _stack(deck: Array, start: View) -> None:
    if start.upcard != NO_CARD:
        put_card(deck, UPCARD_PLACE, start.upcard)
    cards, place = start.hand, 0
    while cards:
        put_card(deck, place, first(cards))
        cards, place = rest(cards), place + 1


@kernel
def _write_past(table: Table, mine: View, theirs: View) -> None:
    """What a hand's row reads of the past. Its dealt cards are those held as this turn began."""
    turns, held = table.turns, mine.hand
    if table.phase != DRAWING:
        held = (held | bit(mine.upcard) if table.phase == KNOCKING else held) & ~bit(mine.drawn)
    for seat, cards in enumerate((held, theirs.hand)):
        for place in range(seat * HAND_SIZE, (seat + 1) * HAND_SIZE):
            table.deck[place], cards = first(cards), rest(cards)
    left = mine.pile & ~(mine.my_discards | mine.their_discards)
    opener = theirs if turns % SEATS else mine
    table.deck[UPCARD_PLACE] = first(left) if left else opener.drew[0]
    for turn in range(turns):
        table.threw[turn] = mine.threw[turn]
        drawn = (theirs if (turns - turn) % SEATS else mine).drew[turn]
        table.from_pile[turn] = drawn == mine.threw[turn - 1] if turn else not left
    if table.phase == KNOCKING:
        table.threw[turns] = mine.upcard
    if turns:
        table.passes = (table.dealer + 1 + turns) % SEATS


@kernel_apart
def _enter_world(tables: Array, views: Array, samplers: Any, seed: int, known: Any) -> bool:
    """Whether the start is in mid-play, where the table now is."""
    if samplers is None:
        return False
    table, match = tables[0], tables[0].match
    copy_table(known[0], known[1], tables, views)
    table.match, table.number = match, 0
    deal_world(table, views, samplers[0], world_key(seed, match))
    _write_past(table, views[0], views[1])
    return True


@kernel
def _resume(table: Table, views: Array, _row: MatchRow, given: Any) -> None:
    start = given[0]
    if start.dealer != NOBODY:
        table.dealer = start.dealer
    copy_sheet(table.sheet, start.sheet, table.rules)
    show_sheet(table, views)


@kernel
def _play(
    table: Table, views: Array, players: Players, key: int, earlier: int, noted: int, given: Any
) -> int:
    start, notes, tables, samplers, seed, known = given
    if earlier or not _enter_world(tables, views, samplers, seed, known):
        shuffle_pack(table, views, PACK, key, table.number)
        if not earlier:
            _stack(table.deck, start)
        deal(table, views)
    return note_hand(table, views, players, noted, notes)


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
    phase: int,
    samplers: Array | None,
    known: Array,
    known_views: Array,
) -> tuple[int, int, int]:
    """Fill blank rows of matches, hands and moves, and return how many of each.

    The last two may be empty. Play stops at a match that they cannot hold. With `samplers`,
    the start is in mid-play, and `known` is a spare table.
    """
    table, start, (match_rows, hand_rows, moves) = tables[0], starts[0], rows
    if samplers is not None:
        sit_down(known[0], known_views, start, phase, views)
        weigh_cards(samplers[0])
    given = start, (moves, wanted, met), tables, samplers, seed, (known, known_views)
    played, hands, noted = _play_matches(
        table, views, players, seed, first_match, match_rows, hand_rows, None, given
    )
    note_matches(moves[:noted], match_rows)
    return played, hands, noted

"""The match loop for a start, which is a view of seat 0.

Before play, its `hand` has the cards that are dealt for sure, and its `upcard` and `dealer` may be
open. A start that fixes nothing gives the matches of the plain loop.
"""

from simcore.bits import NO_CARD, bit, first, rest
from simcore.cards import PACK, put_card
from simcore.engine import NOBODY, Players
from simcore.gin.advice.hands import Sampler, weigh_cards
from simcore.gin.advice.starts.moves import most_moves, note_hand, note_match
from simcore.gin.advice.worlds import deal_world, world_key
from simcore.gin.match import match_is_over, score_hand
from simcore.gin.play import play_hand
from simcore.gin.rows import write_hand, write_match
from simcore.gin.rules import HAND_SIZE, SEATS
from simcore.gin.sheet import copy_sheet
from simcore.gin.stepper import copy_table, sit_down
from simcore.gin.table import DRAWING, KNOCKING, UPCARD_PLACE, Table, deal
from simcore.gin.view import View
from simcore.jit import kernel, kernel_apart
from simcore.records import Array
from simcore.rng import derive, draw_dealer, open_streams, shuffle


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
def _enter_world(table: Table, views: Array, sampler: Sampler, seed: int, match: int) -> None:
    table.match, table.number = match, 0
    deal_world(table, views, sampler, world_key(seed, match))
    _write_past(table, views[0], views[1])


@kernel
def _begin(table: Table, views: Array, start: View, match: int, key: int) -> None:
    table.match, table.number = match, 0
    table.dealer = draw_dealer(table, key, SEATS) if start.dealer == NOBODY else start.dealer
    copy_sheet(table.sheet, start.sheet, table.rules)
    for seat in range(SEATS):
        copy_sheet(views[seat].sheet, table.sheet, table.rules)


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

    The last two may be empty. Play stops before a match that they cannot hold. With `samplers`,
    the start is in mid-play, and `known` is a spare table.
    """
    table, start, (match_rows, hand_rows, moves) = tables[0], starts[0], rows
    if samplers is not None:
        sit_down(known[0], known_views, start, phase, views)
        weigh_cards(samplers[0])
    hands = made = 0
    for played in range(len(match_rows)):
        row, match, hands_before, made_before = (
            match_rows[played],
            first_match + played,
            hands,
            made,
        )
        key = derive(seed, match)
        _begin(table, views, start, match, key)
        row.first_dealer = table.dealer
        while not match_is_over(table):
            if 0 < len(hand_rows) <= hands or 0 < len(moves) <= made + most_moves(table.rules):
                return played, hands_before, made_before
            if samplers is not None and table.number == 0:
                copy_table(known, known_views, tables, views)
                _enter_world(table, views, samplers[0], seed, match)
            else:
                open_streams(table, views, key, table.number)
                shuffle(table, table.deck, PACK)
                if table.number == 0:
                    _stack(table.deck, start)
                deal(table, views)
            if len(moves):
                made = note_hand(table, views, players, moves, made, wanted, met)
            else:
                play_hand(table, views, players)
            row.outcomes[table.outcome] += 1
            if len(hand_rows):
                write_hand(hand_rows[hands], table)
            score_hand(table, views)
            hands += 1
        row.deals = table.number
        write_match(row, table)
        note_match(moves, made_before, made, row)
    return len(match_rows), hands, made

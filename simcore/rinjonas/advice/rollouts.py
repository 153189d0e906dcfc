"""Making each move in each world, and playing the match out."""

from simcore.bits import count, first, rest
from simcore.engine import WHOLE_WIN, Players
from simcore.jit import kernel, kernel_apart
from simcore.order import copy_table
from simcore.records import Array, blank
from simcore.rinjonas.advice.history import enter_world
from simcore.rinjonas.advice.worlds import ASIDE
from simcore.rinjonas.later_deals import add_later_deals
from simcore.rinjonas.match import pass_the_deal, play_matches
from simcore.rinjonas.play import ask, make, play_deal
from simcore.rinjonas.rows import MatchRow, add_fines, write_match
from simcore.rinjonas.rules import PLAYS, SEATS, TRICKS, Rules
from simcore.rinjonas.settlement import HALVES, payment
from simcore.rinjonas.table import Table
from simcore.rinjonas.tricks import legal_cards
from simcore.rinjonas.view import left_of
from simcore.rng import derive, open_streams
from simcore.trails import note_card, room_for

STEPS = ("pay_150", "pay_100", "pay_50", "pay_1", "pay_dashes")
(
    CENTS,
    WIN,
    POINTS,
    PAYS_BOWER,
    COLLECTS_BOWER,
    PAYS_TRICKLESS,
    COLLECTS_TRICKLESS,
    DASH,
    FIRST_STEP,
) = range(9)
TRAIL = FIRST_STEP + len(STEPS)
"""From here on an outcome has the cards of the deal, as they were played."""
COLUMNS = TRAIL + room_for(PLAYS)
ENDINGS = 16  # of the match, for each rollout

# Rules under which a loser's payment is the place of its step in an outcome.
_STEP_PLACES = blank(Rules, 1)
for _place, _step in enumerate(STEPS, FIRST_STEP):
    _STEP_PLACES[_step] = _place


@kernel
def finish_match(
    table: Table, views: Array, players: Players, seed: int, spare: Array, rows: Array
) -> None:
    """Play the deals after this one, and fill the row, less earlier deals' fines."""
    pass_the_deal(table, views)
    spare[0] = table
    play_matches(table, views, players, seed, table.match, rows, None, None, spare[:1])


@kernel
def _note_deal(outcome: Array, table: Table, seat: int, dashes_before: int) -> None:
    outcome[POINTS], outcome[DASH] = table.points[seat], table.dashes[seat] > dashes_before
    outcome[PAYS_BOWER] = table.bower_fines[seat] < 0
    outcome[COLLECTS_BOWER] = table.bower_fines[seat] > 0
    if table.rules.trickless_fine:
        fewest = min(table.tricks[left_of(seat)], table.tricks[left_of(left_of(seat))])
        outcome[PAYS_TRICKLESS], outcome[COLLECTS_TRICKLESS] = table.tricks[seat] == 0, fewest == 0


@kernel
def _note_match(outcome: Array, row: MatchRow, seat: int, weight: float) -> None:
    outcome[CENTS] += weight * row.stake[seat] / HALVES
    outcome[WIN] += weight * row.share[seat] / WHOLE_WIN
    if not row.share[seat]:
        outcome[payment(_STEP_PLACES[0], row.points[seat], row.dashes[seat])] += weight


@kernel
def _note_endings(
    outcome: Array, table: Table, ending: Table, row: MatchRow, seat: int, pool: Array, key: int
) -> None:
    """With later deals from the pool, less their fines."""
    ending.rules, ending.rng = table.rules, key
    for each in range(SEATS):
        row.bower_fines[each] = table.bower_fines[each]
        row.trickless_fines[each] = table.trickless_fines[each]
    for _ in range(ENDINGS):
        add_later_deals(ending, table, pool, table.number + 1, left_of(table.dealer))
        write_match(row, ending)
        _note_match(outcome, row, seat, 1 / ENDINGS)


@kernel
def roll_out(
    tables: Array,
    views: Array,
    players: Players,
    past: Array,
    worlds: Array,
    moves: Array,
    seed: int,
    first: int,
    pool: Array,
    spare: tuple[Array, Array, Array],
    outcomes: Array,
) -> None:
    """Fill blank outcomes by world and move. `spare` is three tables, three views and a row.

    With an empty pool, the later deals are played.
    """
    kept_tables, kept_views, rows = spare
    position, entered, scored = kept_tables[:1], kept_tables[1:2], kept_tables[2:]
    table, row = tables[0], rows[0]
    seat, dashes = table.seat, table.dashes[table.seat]
    copy_table(tables, views, position, kept_views)
    for world in range(len(worlds)):
        tables[0] = position[0]
        table.match = first + world
        enter_world(table, kept_views, players, past, worlds[world])
        open_streams(table, kept_views, derive(seed, table.match), table.number)
        ask(table, kept_views, players)  # for its memory's sake
        entered[0] = table
        for place in range(len(moves)):
            copy_table(entered, kept_views, tables, views)
            make(table, views, moves[place])
            play_deal(table, views, players)
            _note_deal(outcomes[world, place], table, seat, dashes)
            for play in range(PLAYS):
                note_card(outcomes[world, place, TRAIL:], play, table.plays[play])
            if pool.size:
                key = derive(derive(seed, table.match), -1)
                _note_endings(outcomes[world, place], table, scored[0], row, seat, pool, key)
            else:
                finish_match(table, views, players, seed, scored, rows)
                _note_match(outcomes[world, place], row, seat, 1.0)


@kernel
def _play_one_way(table: Table, views: Array, way: int) -> None:
    """To the end of the deal. The way's digits say which legal card each player picks."""
    while table.trick < TRICKS:
        hand = table.hands[table.seat]
        legal = legal_cards(hand, table.led)
        skipped, way = way % count(hand) % count(legal), way // count(hand)
        for _ in range(skipped):
            legal = rest(legal)
        make(table, views, first(legal))


@kernel_apart
def find_extremes(
    tables: Array, views: Array, worlds: Array, card: int, ways: int, rows: Array, outcomes: Array
) -> None:
    """The least and the most of each outcome, over all these worlds and all legal play.

    `tables` has the position and a spare, and `outcomes` the least, the most and a spare.
    """
    table, row, outcome, seat = tables[1], rows[0], outcomes[2], tables[0].seat
    for world in range(len(worlds)):
        for way in range(ways):
            tables[1], outcome[:] = tables[0], 0
            table.aside = worlds[world, ASIDE]
            for other in range(SEATS):
                table.hands[other] = worlds[world, other]
                row.bower_fines[other] = row.trickless_fines[other] = 0
            make(table, views, card)
            _play_one_way(table, views, way)
            _note_deal(outcome, table, seat, tables[0].dashes[seat])
            add_fines(row, table)
            write_match(row, table)
            _note_match(outcome, row, seat, 1.0)
            for at in range(len(outcome)):
                outcomes[0, at] = min(outcomes[0, at], outcome[at])
                outcomes[1, at] = max(outcomes[1, at], outcome[at])

"""Playing each move out in the same worlds."""

from simcore.bits import bit
from simcore.branchless import at_seat
from simcore.cards import gather
from simcore.engine import WHOLE_WIN, Players
from simcore.gin.advice.draw_luck import draw_luck
from simcore.gin.advice.evidence import gather_evidence
from simcore.gin.advice.hands import weigh_cards
from simcore.gin.advice.worlds import deal_world, draw_hidden, world_key
from simcore.gin.match import enter_hand, match_is_over
from simcore.gin.play import make, play_turn
from simcore.gin.rows import MatchRow, write_match
from simcore.gin.rules import DECK_SIZE, GIN, SEATS, UNDERCUT
from simcore.gin.sheet import copy_sheet
from simcore.gin.stepper import choose, sit_down
from simcore.gin.table import Table
from simcore.jit import kernel, kernel_apart
from simcore.order import OVER, copy_table
from simcore.records import Array, Record
from simcore.rng import derive, open_streams, random_below
from simcore.trails import note_card, room_for

RESULTS = (
    *("hand_points", "hand_won", "gin", "undercut", "undercutting", "their_gin"),
    *("points", "win_rate"),
)
_POINTS, _WIN_RATE, _TRAIL = RESULTS.index("points"), RESULTS.index("win_rate"), len(RESULTS)
TURNS_NOTED = 8
"""After the results comes a trail: the card drawn and the card thrown in so many turns."""
_LUCK = _TRAIL + room_for(2 * TURNS_NOTED)
COLUMNS = _LUCK + 1

# Spare tables: as known and as dealt, both with their views, and later in the match.
SPARE_TABLES, SPARE_VIEWS = 3, 2 * SEATS
_KNOWN, _DEALT, _LATER = range(SPARE_TABLES)
ENDINGS = 8  # of the match, for each rollout: together they cost a tenth of an expert's hand


class PastHand(Record):
    """A hand of a simulated match."""

    dealer: int
    winner: int
    points: int


@kernel
def end_match(ending: Table, table: Table, later: Array, key: int) -> None:
    """On the `ending` table, enter the other's hand and then hands drawn from `later`.

    That is by dealer, from worst to best, so that one draw is equal luck for either.
    """
    ending.rules, ending.rng = table.rules, key
    copy_sheet(ending.sheet, table.sheet, table.rules)
    ending.number, ending.dealer = table.number, table.dealer
    ending.winner, ending.points = table.winner, table.points
    enter_hand(ending)
    while not match_is_over(ending):
        hand = later[ending.dealer, random_below(ending, later.shape[1])]
        ending.winner, ending.points = hand.winner, hand.points
        enter_hand(ending)


@kernel
def _write_hand(results: Array, table: Table, seat: int) -> None:
    won, lost = table.winner == seat, table.winner == 1 - seat
    gin, undercut = table.outcome == GIN, table.outcome == UNDERCUT
    results[0] = table.points * (int(won) - int(lost))
    for at, happened in enumerate((won, gin & won, undercut & lost, undercut & won, gin & lost)):
        results[1 + at] = happened


@kernel
def _write_trail(trail: Array, table: Table, since: int) -> None:
    for turn in range(min(table.turns - since, TURNS_NOTED)):
        note_card(trail, 2 * turn, table.drew[since + turn])
        note_card(trail, 2 * turn + 1, table.threw[since + turn])


@kernel
def _write_match(
    results: Array, tables: Array, spares: Array, row: MatchRow, seat: int, later: Array
) -> None:
    for ending in range(ENDINGS):
        end_match(spares[_LATER], tables[0], later, derive(spares[_DEALT].rng, ending))
        write_match(row, spares[_LATER])
        results[_POINTS] += row.stake[seat] / ENDINGS
        results[_WIN_RATE] += row.share[seat] / (WHOLE_WIN * ENDINGS)


@kernel
def _play_in_step(table: Table, views: Array, players: Players, dealt: Table, move: Array) -> float:
    """Make the move and finish the hand, so that all moves of a world meet the same luck.

    Each seat draws from its own end of the stock, so a card taken from the pile does not hand my
    later draws to the opponent. The stock's order is random, so that is as fair as the top.
    Returns the luck of my draws, less that of theirs.
    """
    me, mine, theirs, steps = table.seat, DECK_SIZE - table.stock, DECK_SIZE - 1, 0
    stock, luck = gather(dealt.deck, mine, table.stock), 0.0
    while table.phase != OVER:
        seat, size, hand = table.seat, table.stock, table.hands[table.seat]
        card = table.deck[DECK_SIZE - size] = dealt.deck[mine if seat == me else theirs]
        if steps:
            views[seat].rng = derive(dealt.rng, ENDINGS + steps)
            play_turn(table, views[seat], views[1 - seat], at_seat(players, seat))
        else:
            for answer in move:
                make(table, views, answer)
        if table.stock < size:
            luck += draw_luck(hand, card, stock) * (1 if seat == me else -1)
            mine, theirs, stock = mine + (seat == me), theirs - (seat != me), stock ^ bit(card)
        steps += 1
    return luck


@kernel
def roll_out(
    tables: Array,
    views: Array,
    players: Players,
    spares: Array,
    spare_views: Array,
    seen: Array,
    phase: int,
    seed: int,
    first: int,
    samplers: Array,
    moves: Array,
    later: Array,
    rows: Array,
    results: Array,
) -> None:
    """Fill blank results by world and move. Without `later` hands, the match is left out."""
    table, seat, sampler = tables[0], seen[0].seat, samplers[0]
    known, known_views = spares[_KNOWN:], spare_views[:SEATS]
    dealt, dealt_views = spares[_DEALT:], spare_views[SEATS:]
    sit_down(known[0], known_views, seen[0], phase, views)
    weigh_cards(sampler)
    for world in range(len(results)):
        copy_table(known, known_views, dealt, dealt_views)
        dealt[0].match = first + world
        deal_world(dealt[0], dealt_views, sampler, world_key(seed, first + world))
        for move in range(len(moves)):
            copy_table(dealt, dealt_views, tables, views)
            luck = _play_in_step(table, views, players, dealt[0], moves[move])
            results[world, move, _LUCK] = luck
            _write_hand(results[world, move], table, seat)
            _write_trail(results[world, move, _TRAIL:], table, known[0].turns)
            if later.size:
                _write_match(results[world, move], tables, spares, rows[0], seat, later)


@kernel
def usual_move(
    tables: Array,
    views: Array,
    players: Players,
    spare_views: Array,
    seen: Array,
    phase: int,
    seed: int,
) -> tuple[int, int]:
    sit_down(tables[0], spare_views, seen[0], phase, views)
    open_streams(tables[0], spare_views, seed, 0)
    return choose(tables[0], spare_views, players)


@kernel
def read_view(samplers: Array, seen: Array, traits: Array) -> None:
    gather_evidence(samplers[0].evidence, seen[0], traits)


@kernel
def hold(samplers: Array, seed: int, first: int, hands: Array) -> None:
    """The opponent's hand in each world."""
    sampler = samplers[0]
    weigh_cards(sampler)
    for world in range(len(hands)):
        hands[world] = draw_hidden(sampler, world_key(seed, first + world))[0]


@kernel_apart
def end_matches(
    tables: Array, spares: Array, rows: Array, seat: int, later: Array, seed: int, results: Array
) -> None:
    """Fill the match's blank results by world, from a table whose hand is over."""
    for world in range(len(results)):
        spares[_DEALT].rng = world_key(seed, world)
        _write_match(results[world], tables, spares, rows[0], seat, later)

"""Meeting a decision of some kind in simulated play."""

from simcore.cards import PACK
from simcore.engine import Players
from simcore.gin.advice.noted_moves import kind_of
from simcore.gin.match import enter_hand
from simcore.gin.play import ask, is_forced, make, play_hand
from simcore.gin.rules import SEATS
from simcore.gin.sheet import clear
from simcore.gin.stepper import choose
from simcore.gin.table import DISCARDING, Table, deal
from simcore.jit import kernel
from simcore.order import OVER, copy_table
from simcore.records import Array
from simcore.rng import derive, open_streams, random_below, shuffle

# Of each kind, for a seat in a hand. Only long exchanges of upcards have more, which are left out.
_MOST_DECISIONS = (1, 24, 24, 16)
MOST_HANDS = 200_000
_FINDING = -2  # no match has this number, nor do the worlds


@kernel
def _deal_within_match(table: Table, views: Array, past: Array, key: int) -> None:
    """Fresh cards, with the sheet and the dealer that a random one of the past hands had."""
    open_streams(table, views, key, 0)
    chosen = random_below(table, len(past))
    clear(table.sheet, table.rules)
    for earlier in range(chosen - past[chosen].number, chosen):
        table.winner, table.points = past[earlier].winner, past[earlier].points
        enter_hand(table)
    table.number, table.dealer = past[chosen].number, past[chosen].dealer
    for seat in range(SEATS):
        views[seat].sheet = table.sheet
    shuffle(table, table.deck, PACK)
    deal(table, views)


@kernel
def _play_until(table: Table, views: Array, players: Players, kind: int, skipped: int) -> bool:
    while table.phase != OVER:
        if table.seat == 0 and kind_of(table) == kind and not is_forced(table):
            if not skipped:
                return True
            skipped -= 1
        make(table, views, ask(table, views, players))
    return False


@kernel
def find(
    tables: Array,
    views: Array,
    players: Players,
    met: Array,
    met_views: Array,
    past: Array,
    kind: int,
    seed: int,
    number: int,
) -> tuple[bool, int, int]:
    """Whether one was met, and its move. `met` gets its table, and then the hand's end.

    Each try names a decision's place in the hand before play, and fails if the hand ends sooner.
    So all decisions are equally likely, and nothing that follows one bears on its choice.
    """
    table = tables[0]
    table.match, key = number, derive(derive(seed, _FINDING), number)
    for attempt in range(MOST_HANDS):
        _deal_within_match(table, views, past, derive(key, attempt))
        if _play_until(table, views, players, kind, random_below(table, _MOST_DECISIONS[kind])):
            copy_table(tables, views, met, met_views)
            answer, knocks = choose(table, views, players)
            make(table, views, knocks if met[0].phase == DISCARDING else answer)
            play_hand(table, views, players)
            met[1] = table
            return True, answer, knocks
    return False, 0, 0

"""A match that stops at each decision of an agent. Its cards are those of the match loop."""

from simcore.bits import holds
from simcore.cards import PACK
from simcore.engine import NOBODY, Players
from simcore.gin.environment.observation import answer_of, legal_actions
from simcore.gin.match import match_is_over, score_hand
from simcore.gin.play import may_knock, must_draw_from_stock
from simcore.gin.rows import MatchRow, write_match
from simcore.gin.rules import SEATS
from simcore.gin.stepper import ask, make
from simcore.gin.table import DISCARDING, DRAWING, OVER, Table, deal
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE
from simcore.jit import kernel, kernel_apart
from simcore.records import Array, Record
from simcore.rng import derive, draw_dealer, open_streams, shuffle


class Episode(Record):
    seed: int
    agents: int  # their seats, as bits
    row: MatchRow


@kernel
def _choice(table: Table) -> int:
    """The decision that is put to the seat, or -1 where it has no choice."""
    if table.phase == DRAWING:
        return -1 if must_draw_from_stock(table) else TAKE
    if table.phase == DISCARDING:
        return DISCARD
    return KNOCK_NOW if may_knock(table) else -1


@kernel_apart
def _deal(table: Table, views: Array, seed: int) -> None:
    open_streams(table, views, derive(seed, table.match), table.number)
    shuffle(table, table.deck, PACK)
    deal(table, views)


@kernel_apart
def _make(table: Table, views: Array, answer: int) -> None:
    make(table, views, answer)


@kernel_apart
def advance(
    tables: Array, views: Array, players: Players, episodes: Array, action: int
) -> tuple[int, int, int, int]:
    """Make a legal action, or with -1 begin the match on a blank table, and play on to an agent.

    Returns its seat, its decision, the answer that it has begun and its legal actions. The seat is
    NOBODY once the row is filled.
    """
    table, episode = tables[0], episodes[0]
    if action < 0:
        table.dealer = draw_dealer(table, derive(episode.seed, table.match), SEATS)
        _deal(table, views, episode.seed)
    else:
        _make(table, views, answer_of(views[table.seat], _choice(table), 0, action)[0])
    while True:
        if table.phase == OVER:
            score_hand(table, views)
            if match_is_over(table):
                write_match(episode.row, table)
                return NOBODY, -1, 0, 0
            _deal(table, views, episode.seed)
        decision = _choice(table)
        if decision >= 0 and holds(episode.agents, table.seat):
            return table.seat, decision, 0, legal_actions(views[table.seat], decision, 0)
        _make(table, views, ask(table, views, players))

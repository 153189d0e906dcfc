"""A match that stops at each decision of an agent. Its cards are those of the match loop."""

from simcore.bits import holds
from simcore.engine import NOBODY, Players
from simcore.jit import kernel, kernel_apart
from simcore.records import Array, Record
from simcore.rinjonas.environment.observation import answer_of, legal_actions
from simcore.rinjonas.pack import PACK
from simcore.rinjonas.rows import MatchRow, add_fines, write_match
from simcore.rinjonas.rules import DEALS, SEATS, TRICKS
from simcore.rinjonas.stepper import ask, make, pending, show
from simcore.rinjonas.table import Table, deal, score_deal, show_turn
from simcore.rinjonas.view import left_of
from simcore.rng import derive, draw_dealer, open_streams, shuffle


class Episode(Record):
    seed: int
    agents: int  # their seats, as bits
    begun: int  # the first of two cards to lay aside, as a set
    row: MatchRow


@kernel_apart
def _deal(table: Table, views: Array, seed: int) -> None:
    open_streams(table, views, derive(seed, table.match), table.number)
    shuffle(table, table.deck, PACK)
    deal(table, views)


@kernel
def _show_all(table: Table, views: Array) -> None:
    """The engine tells a seat of the trick only at its turn, but an agent may look at any time."""
    mover = table.seat
    for seat in range(SEATS):
        table.seat = seat
        show_turn(table, views[seat], 0)
    table.seat = mover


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
        answer, is_whole = answer_of(views[table.seat], pending(table), episode.begun, action)
        episode.begun = 0 if is_whole else answer
        if is_whole:
            make(table, views, answer)
    while True:
        if table.trick == TRICKS:
            score_deal(table)
            add_fines(episode.row, table)
            if table.number == DEALS - 1:
                write_match(episode.row, table)
                _show_all(table, views)
                return NOBODY, -1, 0, 0
            table.number, table.dealer = table.number + 1, left_of(table.dealer)
            _deal(table, views, episode.seed)
        view, decision = views[table.seat], pending(table)
        if holds(episode.agents, table.seat):
            _show_all(table, views)
            show(table, view)
            return table.seat, decision, episode.begun, legal_actions(view, decision, episode.begun)
        make(table, views, ask(table, view, players))

"""Matches in which seat 0's other answers are played out too, on the cards as they really lie."""

from typing import Any

from simcore.engine import Players
from simcore.jit import kernel, kernel_apart
from simcore.order import NO_ROOM, OVER, Order, Step, match_loop
from simcore.records import Array
from simcore.rng import shuffle_pack

MOST_ANSWERS = 66  # pairs among twelve cards


def trying(
    order: Order, note_position: Step, note_answer: Step, list_answers: Step, worth: Step
) -> Any:
    """The kernel that fills rows of one decision, each with its answers and what they gained.

    `list_answers(table, view, answers)` says how many it wrote, and `worth(table)` what a deal that
    is over has roughly brought seat 0. The others are as in `noting`.
    """
    pack, deal, pending, is_forced = order.pack, order.deal, order.pending, order.is_forced
    ask, make, play_deal = order.ask, order.make, order.play_deal

    @kernel_apart
    def played_out(table: Any, views: Array, players: Players, spare: Any, answer: int) -> float:
        tables, spare_views = spare
        tables[0] = table
        for seat in range(len(views)):
            spare_views[seat] = views[seat]
        make(tables[0], spare_views, answer)
        play_deal(tables[0], spare_views, players)
        return worth(tables[0])

    @kernel_apart
    def try_deal(
        table: Any, views: Array, players: Players, key: int, _: int, noted: int, work: Any
    ) -> int:
        decision, rows, answers, gains, spare = work
        shuffle_pack(table, views, pack, key, table.number)
        deal(table, views)
        while pending(table) != OVER:
            usual = ask(table, views, players)
            if table.seat == 0 and pending(table) == decision and not is_forced(table):
                if noted == len(rows):
                    return NO_ROOM
                count = list_answers(table, views[0], answers[noted])
                if count > 1:
                    row, before = rows[noted], played_out(table, views, players, spare, usual)
                    note_position(row, table, views[0])
                    row.match, row.number, row.decision = table.match, table.number, decision
                    note_answer(row, usual)
                    for at in range(count):
                        other, gains[noted, at] = answers[noted, at], 0
                        if other != usual:
                            after = played_out(table, views, players, spare, other)
                            gains[noted, at] = after - before
                    noted += 1
            make(table, views, usual)
        return noted

    @kernel
    def afresh(_table: Any, _views: Array, _row: Any, _work: Any) -> None:
        """No match has a start."""

    play_matches = match_loop(order, afresh, try_deal)

    @kernel
    def try_moves(
        tables: Array, views: Array, players: Players, seed: int, match_rows: Array, work: Any
    ) -> tuple[int, int, int]:
        """`work` is the decision, blank rows, answers and gains, and a spare table with views."""
        return play_matches(tables[0], views, players, seed, 0, match_rows, None, None, work)

    return try_moves

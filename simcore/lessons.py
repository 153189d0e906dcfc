"""What a network learns from: two moves of one turn, and what one gained over the other."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from simcore.bits import holds
from simcore.engine import Players
from simcore.evaluator import Amounts, Rows
from simcore.jit import kernel, kernel_apart
from simcore.order import OVER, Step, copy_table
from simcore.parameters import SETTINGS
from simcore.records import Array, Record
from simcore.rng import Source, random_fraction
from simcore.tried_moves import MOST_ANSWERS

NO_ROW = -1
TRIED, USUAL = range(2)
MOVES = 2


class Lessons(NamedTuple):
    """By lesson, and then by its TRIED and its USUAL move."""

    amounts: Array
    rows: Array
    outputs: Array
    """Which of the network's values the move."""
    gains: Array
    """Of the tried move over the usual one, when both were played out on the same cards."""
    trust: Array
    """Less than 1 where such gains vary more by chance."""


class LessonState(Record):
    """A turn's moves, and how far the lessons have got."""

    rng: int
    moves: int
    kept: int
    settled: int  # later lessons still wait for the end of the usual line
    is_copying: int  # then a teacher sits in the learners' seats
    settings: Annotated[Array, np.float64, (SETTINGS,)]  # the learner's own
    choices: Annotated[Array, np.int64, (MOST_ANSWERS,)]
    outputs: Annotated[Array, np.int64, (MOST_ANSWERS,)]
    values: Annotated[Array, np.float64, (MOST_ANSWERS,)]


def blank_lessons(count: int, amounts: int, rows: int) -> Lessons:
    return Lessons(
        np.zeros((count, MOVES, amounts), np.int16),
        np.full((count, MOVES, rows), NO_ROW, np.int32),
        np.zeros((count, MOVES), np.int8),
        np.zeros(count, np.float32),
        np.ones(count, np.float32),
    )


@kernel
def _worth_trying(source: Source, gap: float, close: float) -> bool:
    """Close calls teach most. No move is beyond trying, or a wrong opinion of it would stay."""
    return random_fraction(source) * (close * close + gap * gap) < close * close


@kernel
def write_inputs(places: Array, inputs: Amounts | Rows) -> None:
    for place, each in enumerate(inputs):
        places[place] = each


@kernel
def add_move(state: LessonState, choice: int, output: int, value: float) -> None:
    state.choices[state.moves], state.outputs[state.moves] = choice, output
    state.values[state.moves] = value
    state.moves += 1


def studying(
    pending: Step,
    list_moves: Step,
    curiosity: Step,
    write_move: Step,
    make_move: Step,
    play_turn: Step,
    play_out: Step,
    worth: Step,
    watch: Step,
) -> Any:
    """The kernel for a deal in which learners try other moves too, each on the same cards.

    `curiosity` says, of a move beside the usual one, what gap is close and how often to make it.
    `watch` lets the seat's strategy move, and returns that choice and its output.
    """

    @kernel_apart
    def try_out(tables: Array, views: Array, players: Players, state: Any, move: int) -> Any:
        """The spare table at the end of the deal. It and its views come after the real ones."""
        spare = views[len(players) :]
        copy_table(tables, views, tables[1:], spare)
        make_move(tables[1], spare, state, move)
        play_out(tables[1], spare, players)
        return tables[1]

    @kernel_apart
    def settle(end: Any, views: Array, state: Any, lessons: Lessons, seats: Array) -> None:
        """Take what the usual line was worth from what each tried move brought."""
        for seat in range(len(views)):
            usual = worth(end, views[seat], state)
            for lesson in range(state.settled, state.kept):
                if seats[lesson] == seat:
                    lessons.gains[lesson] -= usual
        state.settled = state.kept

    @kernel_apart
    def write_lesson(
        table: Any, view: Any, state: Any, lessons: Lessons, tried: int, usual: int
    ) -> None:
        for which, move in ((TRIED, tried), (USUAL, usual)):
            write_move(table, view, state, move, lessons, which)
            lessons.outputs[state.kept, which] = state.outputs[move]

    @kernel_apart
    def copy_turn(
        tables: Array, views: Array, players: Players, state: Any, lessons: Lessons
    ) -> None:
        """The learner thinks at the spare table. The teacher's move stands as the usual one."""
        spare, state.moves = views[len(players) :], 0
        copy_table(tables, views, tables[1:], spare)
        view = spare[tables[0].seat]
        for at in range(SETTINGS):
            view.settings[at] = state.settings[at]
        list_moves(tables[1], view, state)
        choice, output = watch(tables[0], views, players, state)
        for taught in range(state.moves):
            if state.choices[taught] == choice and state.outputs[taught] == output:
                for move in range(state.moves):
                    if move != taught and state.kept < len(lessons.gains):
                        write_lesson(tables[1], view, state, lessons, move, taught)
                        state.kept += 1

    @kernel_apart
    def study_turn(
        tables: Array, views: Array, players: Players, state: Any, lessons: Lessons, seats: Array
    ) -> None:
        table, view, usual, state.moves = tables[0], views[tables[0].seat], 0, 0
        list_moves(table, view, state)
        for move in range(state.moves):
            usual = move if state.values[move] > state.values[usual] else usual
        made = usual
        for move in range(state.moves):
            close, straying = curiosity(table, state, move, usual)
            gap = state.values[usual] - state.values[move]
            if move == usual or state.kept == len(seats) or not _worth_trying(state, gap, close):
                continue
            write_lesson(table, view, state, lessons, move, usual)
            end = try_out(tables, views, players, state, move)
            lessons.gains[state.kept], seats[state.kept] = worth(end, view, state), table.seat
            state.kept += 1
            # Now and then it strays, or it would never learn to play what a tried move leads to.
            if random_fraction(state) < straying:
                made = move
        if made != usual:
            end = try_out(tables, views, players, state, usual)
            settle(end, views[: len(players)], state, lessons, seats)
        make_move(table, views, state, made)

    @kernel
    def study_deal(
        tables: Array,
        views: Array,
        players: Players,
        learners: int,
        state: Any,
        lessons: Lessons,
        seats: Array,
    ) -> None:
        """`learners` is a set of seats, and `seats` gets that of each lesson."""
        table = tables[0]
        while pending(table) != OVER:
            if not holds(learners, table.seat):
                play_turn(table, views, players)
            elif state.is_copying:
                copy_turn(tables, views, players, state, lessons)
            else:
                study_turn(tables, views, players, state, lessons, seats)
        settle(table, views[: len(players)], state, lessons, seats)

    return study_deal

"""What each remedy would have gained at a strategy's decisions, on the cards as they really lay."""

from functools import partial
from importlib import import_module
from itertools import repeat
from typing import Any, NamedTuple

import numba
import numpy as np

from analysis.advice.better_habits import HABITS, Decision, Remedy
from analysis.rows.moves import moves_of
from analysis.running.compiling import compiling
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from simcore.bits import NO_CARD
from simcore.records import Array, blank
from simcore.rng import derive
from simcore.tried_moves import MOST_ANSWERS

_BLOCK_ROWS, _BLOCK_MATCHES = 2_000, 500
_LEAST_ANSWERS = 4  # that a row counts as, which bounds the memory


class Tried(NamedTuple):
    rows: Array
    gains: Array
    """By remedy and row, over the usual move."""
    applies: Array
    matches: int
    answers: int


@numba.njit(nogil=True)
def _over_views(kernel: Any, rows: Array, numbers: tuple[int, ...]) -> Array:
    found = np.empty(len(rows), np.int64)
    for at in range(len(rows)):
        found[at] = kernel(rows[at], *numbers)
    return found


class _Views(NamedTuple):
    """Rows of moves in the place of a view, so that a remedy's own code runs on all at once."""

    rows: Array
    rules: Any

    def __getattr__(self, field: str) -> Array:
        return self.rows[field]


class _Helpers:
    """A game's, for such code."""

    def __init__(self, game: str) -> None:
        self._package = import_module(f"analysis.{game}")

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._package, name)
        return partial(self._call, found.unchecked) if callable(found) else found

    @staticmethod
    def _call(kernel: Any, *given: Any, **named: Any) -> Any:
        first, *others = arguments = (*given, *named.values())
        if isinstance(first, _Views):
            return _over_views(kernel, first.rows, tuple(others))
        if not any(map(np.ndim, arguments)):
            return kernel(*arguments)
        columns = (each.tolist() if np.ndim(each) else repeat(each) for each in arguments)
        return np.fromiter(map(kernel, *columns), np.int64)


def answers_of(seating: Seating, remedy: Remedy, rows: Array) -> Array:
    """NO_CARD where it does not apply."""
    game, rules = seating.game.name, seating.set_table()[0]["rules"]

    def run(code: str, rows: Array, **known: Array) -> Array:
        return eval(code, {game: _Helpers(game), "view": _Views(rows, rules), **known})

    answers = np.full(len(rows), NO_CARD)
    cards = run(remedy.among, rows) if remedy.among else answers
    answers[cards != 0] = run(remedy.move, rows[cards != 0], cards=cards[cards != 0])
    return answers


def _block(seating: Seating, decision: Decision, seed: int, matches: int) -> Tried:
    game, moves = seating.game, moves_of(seating.game)
    rows = blank(moves.record(game), _BLOCK_ROWS)
    answers = np.full((_BLOCK_ROWS, MOST_ANSWERS), NO_CARD)
    gains = np.zeros(answers.shape, np.float32)
    work = game.engine.decisions.index(decision.name), rows, answers, gains, seating.new_table()
    results = blank(game.engine.match_row, matches)
    played, _, count = game[HABITS].try_moves(seating, seed, seed, results, work)
    listed = answers[:count] != NO_CARD
    part = np.s_[:count, : np.count_nonzero(listed.any(axis=0))]
    moves.describe(rows := rows[:count])
    given = np.array([answers_of(seating, each, rows) for each in decision.remedies])
    gained = (gains[part] * (answers[part] == given[..., None])).sum(axis=-1)
    size = max(int(listed.sum()), _LEAST_ANSWERS * count)
    return Tried(rows, gained, given != NO_CARD, played, size)


def try_remedies(
    runner: Runner, seating: Seating, decision: Decision, seed: int, answers: int
) -> Tried:
    """Of seat 0, until about so many answers have been played out. The gains are for a match."""

    def work(first: int, count: int) -> list[Tried]:
        seeds = (derive(seed, number) for number in range(first, first + count))
        return [_block(seating, decision, each, _BLOCK_MATCHES) for each in seeds]

    compiling(lambda: _block(seating, decision, seed, 1))
    blocks, most = list[Tried](), -(-answers // _BLOCK_MATCHES)
    for block in (each for chunk in runner.chunks(work, 0, most, largest=1) for each in chunk.part):
        blocks.append(block)
        if sum(each.answers for each in blocks) >= answers or not block.answers:
            break
    rows, gains, applies, matches, sizes = zip(*blocks, strict=True)
    by_match = np.hstack(gains) / max(sum(matches), 1)
    return Tried(np.concatenate(rows), by_match, np.hstack(applies), sum(matches), sum(sizes))

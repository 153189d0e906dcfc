"""`luck`: how much of a match's result came from the deals and draws."""

import json
import zlib
from collections.abc import Sequence

import numpy as np

from analysis.advice.appraisal import read_worlds
from analysis.advice.card_luck import LUCK, CardLuck
from analysis.advice.luck_result import Luck, Weighed
from analysis.errors import InputError, quoted
from analysis.model.game import Game
from analysis.model.record import Record
from analysis.model.strategy import Strategy
from analysis.reading.record_files import RecordsLike, read_records
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_seed
from analysis.reading.strategies import StrategyLike, read_strategy
from analysis.running.compiling import compiling
from analysis.running.runner import Runner, Workers, workers_for
from simcore.records import Array
from simcore.rng import derive

_BLOCK = 25
"""Worlds are added up in blocks of a fixed size, so that no sum depends on the workers."""


def _figures(chances: CardLuck, seed: int, first: int, count: int) -> Array:
    """By world and seat: each chance's luck, and then the result, the luck and what is left."""
    weighed = chances.weigh(seed, first, count)
    if chances.is_over:
        weighed[:, -1] = chances.result
    total = weighed[:, :-1].sum(axis=1, keepdims=True)
    return np.hstack([weighed, total, weighed[:, -1:] - total])


def _own_seed(chances: CardLuck, seed: int) -> int:
    """So that the noise of many records cancels, and none depends on its place among them."""
    return derive(seed, zlib.crc32(json.dumps(chances.counted).encode()))


def luck_of(
    records: Sequence[tuple[str, Record]],
    judge: Strategy | None,
    worlds: int,
    seed: int,
    workers: Workers,
) -> Luck:
    game, blocks = records[0][1].rules.game, -(-worlds // _BLOCK)
    chances = compiling(lambda: [game[LUCK](each, judge) for _, each in records])
    plans = [(each, _own_seed(each, seed)) for each in chances]

    def sums_of(number: int) -> Array:
        place, block = divmod(number, blocks)
        figures = _figures(*plans[place], block * _BLOCK, min(_BLOCK, worlds - block * _BLOCK))
        return np.stack([figures.sum(axis=0), (figures**2).sum(axis=0)])

    def work(first: int, count: int) -> list[Array]:
        return list(map(sums_of, range(first, first + count)))

    compiling(lambda: _figures(*plans[0], 0, 1))
    sums = [np.zeros(()) for _ in records]
    with Runner(workers, "Luck", len(records) * blocks) as runner:
        for first, _, parts, _ in runner.chunks(work, 0, len(records) * blocks):
            runner.progress.advance(len(parts))
            for number, part in enumerate(parts, first):
                sums[number // blocks] = sums[number // blocks] + part
    weighed = []
    for (label, _), each, added in zip(records, chances, sums, strict=True):
        means, squares = added / worlds
        weighed.append(Weighed(label, each, means, (squares - means**2).clip(0) / (worlds - 1)))
    return Luck(seed, weighed, judge, worlds)


def luck(
    game: Game,
    /,
    *records: RecordsLike,
    rollouts: StrategyLike | None = None,
    worlds: Size | None = None,
    rules: RulesLike = None,
    encoding: str | None = None,
    seed: Size | None = None,
    workers: Size | None = None,
) -> Luck:
    """How much of each player's result came from the deals and draws, and the result without it.

    Give records, lists of them or folders; several are added up by the players' names. Cards are
    judged by playing on from them, as many times as `worlds` says. `rollouts` plays on in every
    seat; by default each has the players of the population that explain its play.
    """
    size = read_worlds(game[LUCK].WORLDS if worlds is None else worlds)
    judge = None if rollouts is None else read_strategy(game, rollouts)
    chosen, threads = read_seed(seed), workers_for(workers, filter(None, [judge]))
    if judge and judge.searches:
        raise InputError(f"{quoted(judge.name)} is too slow to judge luck; use expert")
    matches = compiling(lambda: read_records(game, records, rules, encoding))
    return luck_of(matches, judge, size, chosen, threads)

"""`train`: learn a strategy against named opponents, then measure it on fresh cards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from analysis.errors import InputError, quoted
from analysis.experiments.strategy_file import base_for, strategy_text
from analysis.experiments.tune_budget import read_budget
from analysis.model.game import Game
from analysis.model.strategy import MASTER, Strategy
from analysis.output.files import PathLike, drafting, require_writable
from analysis.reading.built_ins import built_in
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sizes import Size, read_seed
from analysis.reading.strategies import MAX_OPPONENTS, FieldLike, StrategyLike, read_strategy
from analysis.running.runner import workers_for
from analysis.running.status import Interrupted
from analysis.training.train_job import TrainJob
from analysis.training.train_result import SELF, Training, origin

_BLANK = "blank"
_MOST_RULES = 20


def _is_word(given: object, word: str) -> bool:
    return isinstance(given, str) and given.strip().lower() == word


def _several(what: str, given: Any, most: int) -> Sequence[Any]:
    listed = given if isinstance(given, list | tuple) else [given]
    if not 1 <= len(listed) <= most:
        raise InputError(f"{what} can be given 1 to {most} times, not {len(listed)}")
    return listed


def _read_opponent(game: Game, given: StrategyLike | None) -> Strategy | None:
    if given is None or _is_word(given, SELF):
        return None
    opponent = read_strategy(game, given)
    if opponent.searches:
        raise InputError(f"{quoted(opponent.name)} is too slow to train against; try {MASTER}")
    return opponent


def _read_start(game: Game, given: StrategyLike) -> Strategy:
    master = built_in(game, MASTER)
    start = master if _is_word(given, _BLANK) else read_strategy(game, given)
    if start.deciders != master.deciders:
        raise InputError(
            f"start must be {MASTER}, {_BLANK} or a file that train wrote, not {quoted(start.name)}"
        )
    return start


def train(
    game: Game,
    /,
    *,
    against: FieldLike = None,
    minutes: float | str | None = None,
    matches: Size | None = None,
    start: StrategyLike = MASTER,
    rules: RulesLike | Sequence[RulesLike] = None,
    seed: Size | None = None,
    workers: Size | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
) -> Training:
    """Learn a strategy against these opponents, and measure the gain on fresh cards.

    `against` is one opponent or a list, in which "self" is the learner; that is the default.
    The budget is `minutes` of CPU time, 1 by default, or `matches`. `start` is "master", "blank"
    or an earlier result. Of a list of `rules`, all are learned and the first is checked. `out`
    is a .toml file for the strategy, which always has the best so far. Ctrl-C checks that.
    """
    field = [_read_opponent(game, each) for each in _several("against", against, MAX_OPPONENTS)]
    tables = [read_rules(game, each) for each in _several("rules", rules, _MOST_RULES)]
    pupil = _read_start(game, start)
    budget = read_budget(matches, 1 if minutes is matches is None else minutes)
    job = TrainJob(pupil, _is_word(start, _BLANK), field, tables, budget, read_seed(seed))
    threads = workers_for(workers, filter(None, field))
    base, is_ours = "" if out is None else base_for(pupil, out), overwrite

    def keep(training: Training) -> None:
        nonlocal is_ours
        if out is not None:
            with drafting(out, is_ours) as draft:
                draft.write_text(strategy_text(training.strategy, base, origin(training)), "utf-8")
            is_ours = True

    if out is not None:
        require_writable(out, overwrite)
    keep(training := job.carry_out(threads, keep))
    if out is not None:
        training = replace(training, strategy=training.strategy.renamed(str(out)), _out=str(out))
    if training.partial:
        raise Interrupted(training)
    return training

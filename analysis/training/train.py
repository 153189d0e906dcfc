"""`train`: learn a strategy against named opponents, then measure it on fresh cards."""

from collections.abc import Sequence
from dataclasses import replace

from analysis.experiments.strategy_file import base_for, strategy_text
from analysis.experiments.tune_budget import read_budget
from analysis.model.game import Game
from analysis.model.strategy import MASTER
from analysis.output.files import PathLike, drafting, require_writable
from analysis.reading.built_ins import built_in
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_seed
from analysis.reading.strategies import FieldLike, StrategyLike, read_strategy
from analysis.running.runner import workers_for
from analysis.running.status import Interrupted
from analysis.training.field import read_field, refuse_search
from analysis.training.train_job import TrainJob
from analysis.training.train_result import Training, origin

_BLANK = "blank"


def train(
    game: Game,
    /,
    *,
    against: FieldLike = None,
    field: PathLike | None = None,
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

    `against` is one opponent or a list. In it "self" is the learner, which is the default, and
    "population" is players of all kinds. Of a list of `rules`, all are learned and the first is
    checked. A `field` is a file that lists both, with weights. The budget is `minutes` of CPU time,
    1 by default, or `matches`. `start` is "master", "blank", an earlier result, or any other
    strategy, which is first copied. `out` is a .toml file for the strategy, which always has the
    best so far. Ctrl-C checks that.
    """
    opposition, master = read_field(game, field, against, rules), built_in(game, MASTER)
    is_blank = isinstance(start, str) and start.strip().lower() == _BLANK
    first = None if is_blank else refuse_search(read_strategy(game, start))
    pupil = first if first and first.deciders == master.deciders else master
    budget = read_budget(matches, 1 if minutes is matches is None else minutes)
    job = TrainJob(pupil, first, opposition, budget, read_seed(seed))
    threads = workers_for(workers, [*opposition.strategies, first or pupil])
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

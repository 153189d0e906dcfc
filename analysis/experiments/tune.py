"""`tune`: search a strategy's parameters, then measure the gain on fresh cards."""

from analysis.errors import unknown
from analysis.experiments.tune_budget import read_budget
from analysis.experiments.tune_job import STARTS, TuneJob
from analysis.experiments.tune_result import Tuning
from analysis.experiments.tune_space import SpaceLike, read_space
from analysis.model.game import Game
from analysis.model.setup import Setup
from analysis.output.files import PathLike
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sizes import Size
from analysis.reading.strategies import FieldLike, StrategyLike, read_field, read_strategy
from analysis.running.run_options import RunOptions, Scheduler


def tune(
    game: Game,
    strategy: StrategyLike,
    /,
    *,
    against: FieldLike = None,
    metric: str | None = None,
    parameters: SpaceLike = None,
    matches: Size | None = None,
    minutes: float | str | None = None,
    start: str = "given",
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
    run: PathLike | None = None,
    scheduler: Scheduler = None,
) -> Tuning:
    """Search for better parameters with CMA-ES, and measure the gain on fresh cards.

    `against` is one opponent or a list; by default, the strategy as given. `parameters` names
    those to tune, as "a,b=0..5"; by default, all. The whole budget is `matches`, or `minutes`
    of CPU time. `start` is "given" or "random". `out` is a .toml file for the tuned strategy.
    `run` is a folder that keeps the work, and `scheduler` a Dask cluster that plays it.
    """
    given = read_strategy(game, strategy)
    players, running = (
        [given, *read_field(game, against, given)],
        RunOptions.of(workers, scheduler, run),
    )
    setup = Setup(read_rules(game, rules), players, running.seed(seed))
    space, budget = read_space(given, parameters), read_budget(matches, minutes)
    if start not in STARTS:
        raise unknown("start", start, STARTS)
    kept, deciding = running.kept(), game.metric(running.metric(game, metric))
    sizes = [budget.matches] if budget.matches else kept.sizes[-1:] if kept else []
    on_the_clock = run is None and scheduler is None
    job = TuneJob(setup, sizes, deciding, space, start, budget.minutes, on_the_clock)
    job.out, job.overwrite = out, overwrite
    return running.carry_out(job)

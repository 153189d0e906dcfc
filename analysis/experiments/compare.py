"""`compare`: two strategies on the same cards, in every seating."""

import math
from collections.abc import Iterator

from analysis import settings
from analysis.errors import InputError, quoted, unknown
from analysis.experiments.comparison import ALONE, Comparison, Stopping
from analysis.experiments.metrics import Metric, read_metric
from analysis.experiments.plan import Plan
from analysis.experiments.setup import Setup
from analysis.experiments.tally import Tally
from analysis.game import Game
from analysis.rules import RulesLike, read_rules
from analysis.running.runner import Runner
from analysis.sizes import Size, read_seed, read_size, read_workers
from analysis.statistics import any_look
from analysis.strategies.lookup import StrategyLike, read_strategy
from simcore.parameters import Parameter

DEFAULT_MATCHES = 100_000
DEFAULT_MOST_MATCHES = 10_000_000
_FIRST_LOOK = 100
_LOOK_GROWTH = 1.2


def _read_precision(given: float | str, metric: Metric) -> float:
    text = str(given).strip()
    percent = metric.is_rate and text.endswith("%")
    number = settings.check_value("precision", Parameter(0.0), text[:-1] if percent else text)
    precision = float(number) / (100 if percent else 1)
    if precision <= 0:
        raise InputError(f"precision must be above 0, not {quoted(given)}")
    if metric.is_rate and precision >= 1 / 2:
        raise InputError(f"precision of a win rate is written 0.005 or 0.5%, not {quoted(given)}")
    return precision


def _read_stopping(until: str | None, precision: float | str | None, metric: Metric) -> Stopping:
    if until not in (None, "decided"):
        raise unknown("value of until", until, ["decided"])
    wanted = None if precision is None else _read_precision(precision, metric)
    return Stopping(until is not None, wanted)


def _looks(stopping: Stopping, most: int) -> Iterator[int]:
    """Fixed sizes, so that where a run stops does not depend on its workers."""
    groups = _FIRST_LOOK
    while stopping.early and groups < most:
        yield groups
        groups = math.ceil(groups * _LOOK_GROWTH)
    yield most


def _plan(setup: Setup) -> Plan:
    first, second = setup.strategies
    plan = Plan(setup.game)
    for copies in range(1, setup.game.seats):
        players = [first] * copies + [second] * (setup.game.seats - copies)
        plan.score(plan.seat(setup.rules, players)[0])
    return plan


def compare(
    game: Game,
    first: StrategyLike,
    second: StrategyLike,
    /,
    *,
    matches: Size | None = None,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
    metric: str | None = None,
    until: str | None = None,
    precision: float | str | None = None,
) -> Comparison:
    """Which of two strategies is better, by how much, and how sure that is.

    `metric` is what the verdict rests on. With `until="decided"`, or a `precision` (the
    interval's half-width), play stops as soon as either is reached, and `matches` is the limit.
    """
    players = [read_strategy(game, each) for each in (first, second)]
    setup = Setup(read_rules(game, rules), players, read_seed(seed))
    deciding = read_metric(game, metric)
    stopping = _read_stopping(until, precision, deciding)
    if matches is None:
        matches = DEFAULT_MOST_MATCHES if stopping.early else DEFAULT_MATCHES
    plan = _plan(setup)
    most, threads = plan.groups_for(read_size("matches", matches)), read_workers(workers)
    plan.compile()
    tally: Tally | None = None
    with Runner(threads, "Matches", most * len(plan.seatings)) as runner:
        for groups in _looks(stopping, most):
            part = plan.run(runner, setup.seed, tally.groups if tally else 0, groups)
            tally = part if tally is None else tally + part
            if stopping.reason(tally.estimate(deciding, ALONE, any_look), deciding):
                break
    assert tally is not None
    return Comparison(setup, tally, deciding, stopping)

"""`sweep`: every setting of one or two parameters or rules, on the same cards."""

import math
from itertools import product

from analysis.errors import InputError
from analysis.experiments.axes import AxisLike, contender_at, read_axes
from analysis.experiments.field import Contender, FieldLike, field_plan, other_seed, read_field
from analysis.experiments.metrics import read_metric
from analysis.experiments.setup import Setup
from analysis.experiments.survey import Confirmation, Sweep
from analysis.game import Game
from analysis.rules import RulesLike, read_rules
from analysis.running.runner import Runner
from analysis.sizes import Size, read_seed, read_size, read_workers
from analysis.strategies.lookup import StrategyLike, read_strategy

MATCHES_PER_SETTING = 20_000
MOST_DEFAULT_MATCHES = 1_000_000
_GRID_SHARE = 0.8
_FINALISTS = 2


def _alike(one: Contender, other: Contender) -> bool:
    return one[0].values == other[0].values and one[1]._plays_like(other[1])


def sweep(
    game: Game,
    strategy: StrategyLike,
    /,
    *axes: AxisLike,
    against: FieldLike = None,
    metric: str | None = None,
    matches: Size | None = None,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
) -> Sweep:
    """How a strategy fares over the values of one or two parameters or rules.

    An axis is "knock_at=0..9", "risk=0..1:0.25", "rules.target=50,100", or a mapping of names
    to values. `against` is one opponent or a list; by default, the strategy as given. `matches`
    is the total, of which a fifth confirms the best setting on fresh cards.
    """
    player = read_strategy(game, strategy)
    varied, field = read_axes(player, axes), read_field(game, against, player)
    if against is None and all(axis.is_rule for axis in varied):
        raise InputError("a strategy is even with itself under any rules; add --against OPPONENT")
    setup = Setup(read_rules(game, rules), [player, *field], read_seed(seed))
    deciding, threads, given = (
        read_metric(game, metric),
        read_workers(workers),
        (setup.rules, player),
    )
    grid = list(product(*(axis.values for axis in varied)))
    if matches is None:
        matches = min(len(grid) * MATCHES_PER_SETTING, MOST_DEFAULT_MATCHES)
    total = read_size("matches", matches)
    contenders = [contender_at(given, varied, setting) for setting in grid]
    plan = field_plan(game, contenders, field)
    plan.compile()
    with Runner(threads, "Sweep", total) as runner:
        tally = plan.run(runner, setup.seed, 0, plan.groups_for(math.ceil(total * _GRID_SHARE)))
        ranked = sorted(range(len(grid)), key=lambda each: -tally.mean(deciding, each))
        finalists: list[int | None] = [*ranked[:_FINALISTS]]
        players = [contenders[each] for each in ranked[:_FINALISTS]]
        if not any(_alike(given, each) for each in players):
            finalists.append(None)
            players.append(given)
        final, fresh_seed = field_plan(game, players, field), other_seed(setup.seed)
        groups = max(final.groups_for(total - tally.counts["matches"]), 1)
        confirmation = Confirmation(finalists, final.run(runner, fresh_seed, 0, groups), fresh_seed)
    return Sweep(setup, varied, grid, deciding, tally, ranked, confirmation)

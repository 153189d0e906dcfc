"""`tournament`: every table of different entrants, in every seating, on the same cards."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, permutations

from analysis.errors import InputError, quoted
from analysis.experiments.metrics import read_metric
from analysis.experiments.plan import Place, Plan
from analysis.experiments.setup import Setup
from analysis.experiments.standings import Pair, Tournament
from analysis.game import Game
from analysis.rules import RulesLike, read_rules
from analysis.running.runner import Runner
from analysis.sizes import Size, read_seed, read_size, read_workers
from analysis.strategies.lookup import StrategyLike, read_strategy
from analysis.strategies.strategy import Strategy

MAX_ENTRANTS = 20
MATCHES_PER_TABLE = 20_000
MOST_DEFAULT_MATCHES = 1_000_000


def _read_entrants(game: Game, given: Sequence[StrategyLike]) -> list[Strategy]:
    if not game.seats <= len(given) <= MAX_ENTRANTS:
        raise InputError(
            f"a tournament of {game} needs {game.seats} to {MAX_ENTRANTS} strategies, "
            f"not {len(given)}" + "; compare takes two" * (len(given) < game.seats)
        )
    entrants = [read_strategy(game, each) for each in given]
    names = [each.name for each in entrants]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"{quoted(name)} is entered twice; enter each strategy once")
    return entrants


def _plan(setup: Setup, tables: Sequence[Sequence[int]]) -> tuple[Plan, dict[Pair, int]]:
    """Score n is entrant n's. A pair's score is the first one's, where the second also sits."""
    plan = Plan(setup.game)
    overall: list[list[Place]] = [[] for _ in setup.strategies]
    meetings = defaultdict[Pair, list[Place]](list)
    for table in tables:
        seated = plan.seat(setup.rules, [setup.strategies[each] for each in table])
        places = dict(zip(table, seated, strict=True))
        for entrant in table:
            overall[entrant] += places[entrant]
        for one, other in permutations(table, 2):
            meetings[one, other] += places[one]
    for each in overall:
        plan.score(each)
    return plan, {pair: plan.score(each) for pair, each in meetings.items()}


def tournament(
    game: Game,
    /,
    *strategies: StrategyLike,
    metric: str | None = None,
    matches: Size | None = None,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
) -> Tournament:
    """All against all: a ranking with intervals, and the matrix of pairs.

    By default the built-in strategies enter. `matches` is the total over all tables.
    """
    entrants = _read_entrants(game, strategies or list(game.strategies))
    setup = Setup(read_rules(game, rules), entrants, read_seed(seed))
    deciding, threads = read_metric(game, metric), read_workers(workers)
    tables = list(combinations(range(len(entrants)), game.seats))
    if matches is None:
        matches = min(len(tables) * MATCHES_PER_TABLE, MOST_DEFAULT_MATCHES)
    plan, meetings = _plan(setup, tables)
    groups = plan.groups_for(read_size("matches", matches))
    plan.compile()
    with Runner(threads, "Tournament", groups * len(plan.seatings)) as runner:
        return Tournament(setup, deciding, plan.run(runner, setup.seed, 0, groups), meetings)

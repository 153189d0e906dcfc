"""`tournament`: every table of different entrants, in every seating, on the same cards."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from math import comb
from typing import Self

from analysis.errors import InputError, quoted
from analysis.experiments.experiment_job import ExperimentJob
from analysis.experiments.tournament_result import Pair, Tournament
from analysis.model.game import Game
from analysis.model.setup import Setup
from analysis.model.strategy import Strategy
from analysis.output.files import PathLike
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sizes import Size, read_size
from analysis.reading.strategies import StrategyLike, read_strategy
from analysis.running.kept.manifest import Manifest, Stage
from analysis.running.kept.store import Keeper
from analysis.running.plan import Place, Plan
from analysis.running.run_options import RunOptions, Scheduler
from analysis.running.runner import Runner
from analysis.running.status import Status

MAX_ENTRANTS, _MOST_WITH_SEATING = 20, 10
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


def _plan(setup: Setup) -> tuple[Plan, dict[Pair, int], dict[Pair, int]]:
    """Score n is entrant n's. A pair's score is the first one's, where the second also sits; and
    with three seats it has another, where the second sits on the first one's right.
    """
    plan = Plan(setup.game)
    overall: list[list[Place]] = [[] for _ in setup.strategies]
    meetings = defaultdict[Pair, list[Place]](list)
    for table in combinations(range(len(setup.strategies)), setup.game.seats):
        seated = plan.seat(setup.rules, [setup.strategies[each] for each in table])
        places = dict(zip(table, seated, strict=True))
        for entrant in table:
            overall[entrant] += places[entrant]
        for one, other in permutations(table, 2):
            meetings[one, other] += places[one]
    for each in overall:
        plan.score(each)
    met, players = {pair: plan.score(each) for pair, each in meetings.items()}, setup.strategies
    if setup.game.seats == 2 or len(players) > _MOST_WITH_SEATING:
        return plan, met, {}
    on_the_right = {
        pair: [
            (at, seat)
            for at, seat in each
            if plan.seatings[at].players[seat - 1] is players[pair[1]]
        ]
        for pair, each in meetings.items()
    }
    return plan, met, {pair: plan.score(each) for pair, each in on_the_right.items()}


@dataclass
class TournamentJob(ExperimentJob):
    verb = "tournament"

    @classmethod
    def restored(cls, setup: Setup, kept: Manifest) -> Self:
        return cls(setup, kept.sizes, setup.game.metric(kept.options["metric"]))

    @cached_property
    def _planned(self) -> tuple[Plan, dict[Pair, int], dict[Pair, int]]:
        return _plan(self.setup)

    def plan(self, stage: Stage | None = None) -> Plan:
        return self._planned[0]

    def prepare(self) -> None:
        self.plan().compile()

    def play(self, runner: Runner, keeper: Keeper | None) -> None:
        stage = Stage(["matches"], self.setup.seed, 0, self.plan().groups_for(self.sizes[-1]))
        self._begin(keeper, stage).play(runner, keeper)

    def result(self, status: Status) -> Tournament | None:
        if not self._begun:
            return None
        return Tournament(self.setup, self.metric, status, self._begun[0].tally, *self._planned[1:])


def tournament(
    game: Game,
    /,
    *strategies: StrategyLike,
    metric: str | None = None,
    matches: Size | None = None,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
    run: PathLike | None = None,
    scheduler: Scheduler = None,
) -> Tournament:
    """All against all: a ranking with intervals, and the matrix of pairs.

    By default the built-in strategies enter. `matches` is the total over all tables.
    `run` is a folder that keeps the work, and `scheduler` a Dask cluster that plays it.
    """
    entrants = _read_entrants(game, strategies or list(game.strategies))
    running = RunOptions.of(workers, scheduler, run)
    setup = Setup(read_rules(game, rules), entrants, running.seed(seed))
    if matches is None:
        matches = min(comb(len(entrants), game.seats) * MATCHES_PER_TABLE, MOST_DEFAULT_MATCHES)
    sizes, deciding = [read_size("matches", matches)], game.metric(running.metric(game, metric))
    return running.carry_out(TournamentJob(setup, sizes, deciding))

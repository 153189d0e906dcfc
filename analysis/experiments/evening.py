"""`evening`: what each player can expect of an evening and a season, and what would be fair."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, Self

import numpy as np

from analysis.experiments.evening_odds import StakesPlan
from analysis.experiments.evening_result import Evening, Stakes, Trial
from analysis.experiments.experiment_job import ExperimentJob
from analysis.experiments.opponents import other_seed
from analysis.model.game import Game
from analysis.model.settings import check_value
from analysis.model.setup import Setup
from analysis.model.start import STARTS
from analysis.output.files import PathLike
from analysis.reading.read_start import read_start
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import MAX_SIZE, Size, whole_number
from analysis.reading.strategies import StrategyLike, read_players
from analysis.running.kept.manifest import Manifest, Stage
from analysis.running.kept.store import Keeper
from analysis.running.plan import Plan
from analysis.running.run_options import RunOptions, Scheduler
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from analysis.running.status import Status
from analysis.running.tally import BATCHES
from simcore.parameters import Parameter

DEFAULT_LENGTH, DEFAULT_MATCHES, FEWEST_MATCHES = 4, 50_000, 5 * BATCHES
_LONGEST_EVENING, _LONGEST_SEASON = 100, 1_000
_PER_POINT = Parameter(1.0, 1e-9, 1e9)
_SEATED, _FRESH, _COARSE, _FINE = "seated", "fresh", "coarse", "fine"
_SHARES = {_COARSE: 30, _FINE: 1, _FRESH: 2}
"""The matches of a later stage's seating are the size divided by this."""
_COARSE_STEPS = 6


def _even_point(known: Sequence[tuple[int, float, int]], most: int) -> int:
    """Where a parabola through these head starts, nets and variances comes nearest to even."""
    points, nets, variances = np.array(known).T
    curve = np.polyfit(points, nets, min(len({*points}) - 1, 2), w=variances**-0.5)
    falling = np.minimum.accumulate(np.sign(nets[0]) * np.polyval(curve, np.arange(most + 1)))
    return most if falling[-1] > 0 else int(np.abs(falling).argmin())


@dataclass
class EveningJob(ExperimentJob):
    """Its strategies are the players, by seat."""

    verb = "evening"

    stakes: Stakes

    def options(self) -> dict[str, Any]:
        return super().options() | self.stakes._asdict()

    @classmethod
    def restored(cls, setup: Setup, kept: Manifest) -> Self:
        stakes = Stakes(*(kept.options[name] for name in Stakes._fields))
        return cls(setup.resumed(kept.options), kept.sizes, setup.game.metric(None), stakes)

    @property
    def _most_head_start(self) -> int:
        return 0 if self.setup.start else self.setup.game[STARTS].most_head_start(self.setup.rules)

    @property
    def total(self) -> int:
        size = self.sizes[-1]
        coarse, fine, fresh = (size // each for each in _SHARES.values())
        search = (coarse * (_COARSE_STEPS - 1) + fine + fresh) * bool(self._most_head_start)
        return size * (self.setup.game.seats - 1) + fresh + search

    def plan(self, stage: Stage) -> Plan:
        """As seated, and then with the last two exchanged; or else with each head start."""
        game, rules, (first, *others) = self.setup.game, self.setup.rules, self.setup.strategies
        if "head_starts" in stage.notes:
            starts = (game[STARTS].ahead(rules, each) for each in stage.notes["head_starts"])
            plan = Plan(game, [Seating(rules, (first, *others), start=each) for each in starts])
            plan.scores += [[(at, 0)] for at in range(len(plan.seatings))]
            return plan
        is_seated = stage.series == [_SEATED]
        orders = [others, others[::-1]][: game.seats - 1 if is_seated else 1]
        seatings = [Seating(rules, (first, *each), start=self.setup.start) for each in orders]
        plan = (StakesPlan if is_seated else Plan)(game, seatings)
        plan.scores += [[(0, seat)] for seat in range(game.seats)]
        plan.scores += [[(1, -seat % game.seats)] for seat in range(game.seats) if orders[1:]]
        return plan

    def prepare(self) -> None:
        self.plan(Stage([_SEATED], 0, 0, 0)).compile()

    def _with_head_starts(
        self, runner: Runner, keeper: Keeper | None, name: str, seed: int, points: list[int]
    ) -> list[float]:
        """Seat 0's net with each."""
        size = self.sizes[-1] // _SHARES[name]
        series = [f"{name}_{each}".replace("-", "me") for each in points]
        stage = Stage(series, seed, 0, size, "", {"head_starts": points})
        (plan := self.plan(stage)).compile()
        tally = self._begin(keeper, stage, plan).play(runner, keeper)
        return [tally.mean(self.metric, at) for at in range(len(points))]

    def _seek_head_start(self, runner: Runner, keeper: Keeper | None, level: float) -> None:
        """A rough curve from the net at a `level` start, and one point on it measured well.

        Fresh cards then try what they give.
        """
        most, seed, side = self._most_head_start, self.setup.seed, 1 if level > 0 else -1
        points = np.unique(np.linspace(0, most, _COARSE_STEPS).round().astype(int))[1:].tolist()
        apart, given = other_seed(other_seed(seed)), [side * each for each in points]
        nets = self._with_head_starts(runner, keeper, _COARSE, apart, given)
        known = [(0, level, 1), *zip(points, nets, repeat(_SHARES[_COARSE]))]
        rough = _even_point(known, most)
        (net,) = self._with_head_starts(runner, keeper, _FINE, seed, [side * rough])
        fair = _even_point([*known, (rough, net, _SHARES[_FINE])], most)
        self._with_head_starts(runner, keeper, _FRESH, other_seed(seed), [side * fair])

    def play(self, runner: Runner, keeper: Keeper | None) -> None:
        size, seed = self.sizes[-1], self.setup.seed
        seated = self._begin(keeper, Stage([_SEATED], seed, 0, size)).play(runner, keeper)
        fresh = Stage([_FRESH], other_seed(seed), 0, size // _SHARES[_FRESH])
        self._begin(keeper, fresh).play(runner, keeper)
        if self._most_head_start and (level := seated.estimate(self.metric, 0)).side_of(0):
            self._seek_head_start(runner, keeper, level.mean)

    def result(self, status: Status) -> Evening | None:
        if not self._stages or self._stages[0].groups < BATCHES:
            return None
        trials = [
            Trial(each.tally, each.stage.seed, *each.stage.notes.get("head_starts", ()))
            for each in self._begun
            if each.stage.series[0].startswith(_FRESH)
        ]
        return Evening(self.setup, self.metric, status, self._stages[0].tally, self.stakes, trials)


def read_length(given: object) -> int:
    return whole_number("the length of an evening, in matches,", given, 1, _LONGEST_EVENING)


def evening(
    game: Game,
    /,
    *strategies: StrategyLike,
    length: Size = DEFAULT_LENGTH,
    per_point: float | str | None = None,
    season: Size = 40,
    head_start: str | int | None = None,
    matches: Size = DEFAULT_MATCHES,
    rules: RulesLike = None,
    seed: Size | None = None,
    workers: Size | None = None,
    run: PathLike | None = None,
    scheduler: Scheduler = None,
) -> Evening:
    """What each player can expect of an evening of `length` matches, and a fair handicap.

    Name the players in the order of play. `per_point` is what a point or a cent of the stake is
    worth, and `season` a number of evenings. In Gin, a `head_start` such as "them:20" is for every
    match: the first player is "me". The figures come from so many simulated `matches`.
    `run` is a folder that keeps the work, and `scheduler` a Dask cluster that plays it.
    """
    players, running = read_players(game, strategies), RunOptions.of(workers, scheduler, run)
    stakes = Stakes(
        read_length(length),
        whole_number("season", season, 1, _LONGEST_SEASON),
        None if per_point is None else float(check_value("per_point", _PER_POINT, per_point)),
    )
    checked, start = read_start(game, None, rules, head_start)
    setup = Setup(checked, players, running.seed(seed), start)
    size = whole_number("matches", matches, FEWEST_MATCHES, MAX_SIZE)
    return running.carry_out(EveningJob(setup, [size], game.metric(None), stakes))

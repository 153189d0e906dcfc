"""`compare_rules`: how long, how wild and how skilful a match is under each set of rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from analysis.errors import InputError, quoted
from analysis.experiments.compare_rules_result import RulesComparison, RulesPlan
from analysis.experiments.evening import FEWEST_MATCHES
from analysis.experiments.experiment_job import ExperimentJob
from analysis.experiments.opponents import other_seed
from analysis.experiments.tune import tune as tune_under
from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.model.setup import Setup
from analysis.model.strategy import MASTER, Strategy
from analysis.output.files import PathLike
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sizes import MAX_SIZE, Size, whole_number
from analysis.reading.strategies import StrategyLike, read_strategy
from analysis.running.kept.manifest import Manifest, Stage
from analysis.running.kept.store import Keeper
from analysis.running.plan import Plan
from analysis.running.run_options import RunOptions, Scheduler
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from analysis.running.status import Status
from analysis.running.tally import BATCHES

MOST_RULES, MATCHES_PER_RULES = 12, 30_000
_TUNING, _LEAST_TUNING = 5, 20_000
_PLAYED, _CROSSED = "matches", "crossed"


@dataclass
class CompareRulesJob(ExperimentJob):
    """Its strategies are the player, its opponent, and any that were tuned, by rules."""

    verb = "compare-rules"

    rules: Sequence[Rules]

    def options(self) -> dict[str, Any]:
        return super().options() | {"compared": [each.to_dict() for each in self.rules]}

    @classmethod
    def restored(cls, setup: Setup, kept: Manifest) -> Self:
        rules = [read_rules(setup.game, each) for each in kept.options["compared"]]
        return cls(setup, kept.sizes, setup.game.metric(None), rules)

    @property
    def total(self) -> int:
        return self.sizes[-1] * (1 + len(self.setup.strategies[2:]))

    def plan(self, stage: Stage) -> Plan:
        """The first dealer is drawn, so the player keeps its seat."""
        game, (player, opponent, *tuned) = self.setup.game, self.setup.strategies
        is_crossed, others = stage.series == [_CROSSED], [opponent] * (game.seats - 1)
        players = tuned if is_crossed else [player]
        seatings = [Seating(rules, (each, *others)) for rules in self.rules for each in players]
        scores: list[Any] = [[(at, 0)] for at in range(len(seatings))]
        return (Plan if is_crossed else RulesPlan)(game, seatings, scores)

    @property
    def _names(self) -> list[str]:
        return [_PLAYED, *[_CROSSED] * bool(self.setup.strategies[2:])]

    def prepare(self) -> None:
        for name in self._names:
            self.plan(Stage([name], 0, 0, 0)).compile()

    def play(self, runner: Runner, keeper: Keeper | None) -> None:
        for name in self._names:
            stage = Stage([name], self.setup.seed, 0, -(-self.sizes[-1] // len(self.rules)))
            self._begin(keeper, stage).play(runner, keeper)

    def result(self, status: Status) -> RulesComparison | None:
        if not self._stages or self._stages[0].groups < BATCHES:
            return None
        played, *crossed = (each.tally for each in self._begun)
        return RulesComparison(self.setup, self.metric, status, played, self.rules, *crossed)


def _read_all(game: Game, given: Sequence[Any]) -> list[Rules]:
    listed = given[0] if len(given) == 1 and isinstance(given[0], list | tuple) else given
    if not 2 <= len(listed) <= MOST_RULES:
        raise InputError(
            f"compare-rules needs 2 to {MOST_RULES} sets of rules, not {len(listed)}; "
            f"to see what a change does, name {next(iter(game.presets))} beside it"
        )
    rules = [read_rules(game, each) for each in listed]
    for place, each in enumerate(rules):
        if same := next((one for one in rules[:place] if one.values == each.values), None):
            raise InputError(f"{quoted(same.name)} and {quoted(each.name)} are the same rules")
    return rules


def compare_rules(
    game: Game,
    /,
    *rules: RulesLike | Sequence[RulesLike],
    player: StrategyLike = MASTER,
    against: StrategyLike = "heuristic",
    tune: StrategyLike | None = None,
    matches: Size | None = None,
    seed: Size | None = None,
    workers: Size | None = None,
    run: PathLike | None = None,
    scheduler: Scheduler = None,
) -> RulesComparison:
    """For each set of rules: a match's length and swing, what skill earns, and how deals end.

    A `player` meets a weaker one, `against`, on the same cards under each. `matches` is the total.
    To learn whether the best play differs, name a strategy to `tune` under each, and cross.
    `run` is a folder that keeps the work, and `scheduler` a Dask cluster that plays it.
    """
    compared, running = _read_all(game, rules), RunOptions.of(workers, scheduler, run)
    players = [read_strategy(game, each) for each in (player, against)]
    size, own_seed = MATCHES_PER_RULES * len(compared), running.seed(seed)
    if matches is not None:
        size = whole_number("matches", matches, FEWEST_MATCHES * len(compared), MAX_SIZE)

    def tuned(strategy: StrategyLike, under: Rules) -> Strategy:
        budget = max(_TUNING * size // len(compared), _LEAST_TUNING)
        asked: dict[str, Any] = {"matches": budget, "workers": workers, "scheduler": scheduler}
        asked |= {"against": players[1], "rules": under, "seed": other_seed(own_seed)}
        return tune_under(game, strategy, **asked).strategy

    players += [] if tune is None else [tuned(tune, each) for each in compared]
    job = CompareRulesJob(
        Setup(compared[0], players, own_seed), [size], game.metric(None), compared
    )
    return running.carry_out(job)

"""Who plays on in the rollouts, and what moves are ranked by. Every valuation states these."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from analysis.advice.position import Measure, Position
from analysis.advice.race import FEWEST_WORLDS
from analysis.advice.trial import Trial
from analysis.errors import InputError, quoted, unknown
from analysis.experiments.field import FieldLike, read_field
from analysis.experiments.setup import Setup
from analysis.game import Game
from analysis.playing.runner import Runner
from analysis.playing.seating import Seating
from analysis.positions.knowledge import Knowledge
from analysis.rules import Rules
from analysis.sizes import Size, read_seed, whole_number
from analysis.strategies.lookup import StrategyLike, read_strategy
from analysis.strategies.strategy import Strategy, built_in

DEFAULT_ROLLOUTS = "expert"
MOST_WORLDS = 500_000
_SEATINGS_KEPT = 64


@dataclass(frozen=True)
class Assumptions:
    rules: Rules
    rollouts: Strategy
    against: tuple[Strategy, ...]
    """In the order of play after the deciding seat."""
    metric: str
    seed: int

    @property
    def game(self) -> Game:
        return self.rules._game

    @property
    def measure(self) -> Measure:
        return self.game.positions().METRICS[self.metric]

    @property
    def opponents(self) -> str:
        return " and ".join(dict.fromkeys(each.name for each in self.against))

    def seating(self, seat: int) -> Seating:
        return _seated(self.rules, (self.rollouts, *self.against), seat)

    def position(self, knowledge: Knowledge) -> Position:
        return self.game.positions()(knowledge, self.metric)

    def trial(self, position: Position, runner: Runner | None = None) -> Trial:
        seating = self.seating(int(position.knowledge.view["seat"]))
        return Trial(position, seating, self.seed, runner)

    def with_another_style(self) -> "Assumptions":
        """Against the beginner, or if that is whom these assume, against the expert."""
        beginner = built_in(self.game, "simple")
        is_beginner = all(each._plays_like(beginner) for each in self.against)
        other = built_in(self.game, "expert") if is_beginner else beginner
        return replace(self, against=(other,) * len(self.against))

    def to_dict(self) -> dict[str, Any]:
        setup = Setup(self.rules, (self.rollouts, *self.against), self.seed)
        names = {"rollouts": self.rollouts.name, "against": [each.name for each in self.against]}
        return setup.to_dict() | names | {"metric": self.metric}

    def describe(self) -> str:
        return (
            f"Each move is played on by {self.rollouts.name} against {self.opponents}; "
            f"{self.rules.name} rules, seed {self.seed}. The 95% intervals cover simulation noise "
            "only: not other styles of play, nor errors in guessing the hidden cards. "
            + self.measure.caveat
        ).strip()


@lru_cache(_SEATINGS_KEPT)
def _seated(rules: Rules, in_order: tuple[Strategy, ...], seat: int) -> Seating:
    return Seating(rules, in_order[-seat:] + in_order[:-seat])


def read_worlds(given: Size) -> int:
    return whole_number("worlds", given, FEWEST_WORLDS, MOST_WORLDS)


def _refuse_search(players: Sequence[Strategy]) -> None:
    for player in players:
        if player._searches:
            raise InputError(
                f"{quoted(player.name)} decides by rollouts, so is too slow to play in them; "
                "use expert"
            )


def read_assumptions(
    rules: Rules,
    rollouts: StrategyLike,
    against: FieldLike,
    metric: str | None,
    scored: bool,
    seed: Size | None,
) -> Assumptions:
    """The match's stake is the default metric where the score is known."""
    game = rules._game
    player, others = read_strategy(game, rollouts), game.seats - 1
    opponents = read_field(game, against, player)
    if len(opponents) not in (1, others):
        wanted = "one opponent" + f", or {others} in the order of play" * (others > 1)
        raise InputError(f"against needs {wanted}, not {len(opponents)}")
    _refuse_search([player, *opponents])
    metrics = game.positions().METRICS
    if metric is None:
        metric = game.stake if scored else next(iter(metrics))
    if metric not in metrics:
        raise unknown("metric", metric, metrics)
    seated = tuple(opponents * (others // len(opponents)))
    return Assumptions(rules, player, seated, metric, read_seed(seed))

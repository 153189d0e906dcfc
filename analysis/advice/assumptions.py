"""Who plays on in the rollouts, and what moves are ranked by. Every valuation states these."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from analysis.advice.opponents import UNLIKE, Mix, first_guess, styles_for, weighed
from analysis.advice.race import FEWEST_WORLDS
from analysis.advice.rollouts import Rollouts
from analysis.advice.worlds import ADVICE, Style, Worlds
from analysis.errors import InputError, quoted, unknown
from analysis.model.game import Game
from analysis.model.metric import Metric
from analysis.model.position import PlayedMove, Position
from analysis.model.record import Record
from analysis.model.rules import Rules
from analysis.model.setup import Setup
from analysis.model.strategy import MASTER, Strategy
from analysis.reading.built_ins import built_in
from analysis.reading.sizes import Size, read_seed, whole_number
from analysis.reading.strategies import FieldLike, StrategyLike, read_field, read_strategy
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from simcore.records import Array

DEFAULT_ROLLOUTS = MASTER
MOST_WORLDS = 500_000
_SEATINGS_KEPT = 64


@dataclass(frozen=True)
class Assumptions:
    rules: Rules
    rollouts: Strategy
    against: tuple[Strategy, ...]
    """In the order of play after the deciding seat."""
    metric: Metric
    seed: int
    guessing: bool = False
    """Whether no strategy was named, so that `against` is only the likeliest of several styles."""

    @property
    def game(self) -> Game:
        return self.rules.game

    @property
    def players(self) -> tuple[Strategy, ...]:
        return self.rollouts, *self.against

    @property
    def opponents(self) -> str:
        if self.guessing:
            return "a mix of styles"
        return " and ".join(dict.fromkeys(each.name for each in self.against))

    def seating(self, seat: int) -> Seating:
        return _seated(self.rules, self.players, seat)

    def worlds(self, position: Position) -> Worlds:
        return self.game[ADVICE](position, self.metric.name)

    def roll_out(self, worlds: Worlds, runner: Runner | None = None) -> Rollouts:
        return Rollouts(worlds, self.seating(worlds.position.seat), self.seed, runner)

    def styles(self, seat: int) -> list[Style]:
        return styles_for(self.rules, self.rollouts, seat)

    def guesses(self, record: Record, moves: Iterable[PlayedMove], seat: int) -> list[Array]:
        """By deal of the record, the styles' chances as the seat could have put them before it."""
        chances = [first_guess(self.game)]
        last = {each.deal: each.position for each in moves if each.position.seat == seat}
        for number, deal in enumerate(record.deals[:-1]):
            before = chances[-1]
            if self.guessing and number in last:
                before = weighed(self.worlds(last[number]), self.styles(seat), before, deal)
            chances.append(before)
        return chances

    def guessed(self, worlds: Worlds, before: Array, runner: Runner | None = None) -> Rollouts:
        """Against those named, or else a mix by the chances `before` and this deal's play."""
        if not self.guessing:
            return self.roll_out(worlds, runner)
        styles = self.styles(worlds.position.seat)
        return Rollouts(worlds, Mix(styles, weighed(worlds, styles, before)), self.seed, runner)

    def with_likeliest(self, shares: Mapping[str, float]) -> "Assumptions":
        named = [name for name in shares if name != UNLIKE] or ["heuristic"]
        likeliest = built_in(self.game, named[0])
        return replace(self, against=(likeliest,) * len(self.against)) if shares else self

    def with_another_style(self) -> "Assumptions":
        """Against the beginner, or if that is whom these assume, against the expert."""
        beginner = built_in(self.game, "simple")
        is_beginner = all(each.plays_like(beginner) for each in self.against)
        other = built_in(self.game, "expert") if is_beginner else beginner
        return replace(self, against=(other,) * len(self.against), guessing=False)

    def to_dict(self) -> dict[str, Any]:
        setup = Setup(self.rules, self.players, self.seed)
        names = {"rollouts": self.rollouts.name, "against": [each.name for each in self.against]}
        return setup.to_dict() | names | {"metric": self.metric.name}

    def describe(self) -> str:
        return (
            f"Each move is played on by {self.rollouts.name} against {self.opponents}; "
            f"{self.rules.name} rules, seed {self.seed}. The 95% intervals cover simulation noise "
            "only: not other styles of play, nor errors in guessing the hidden cards. "
            + self.metric.caveat
        ).strip()


@lru_cache(_SEATINGS_KEPT)
def _seated(rules: Rules, in_order: tuple[Strategy, ...], seat: int) -> Seating:
    return Seating(rules, in_order[-seat:] + in_order[:-seat])


def read_worlds(given: Size) -> int:
    return whole_number("worlds", given, FEWEST_WORLDS, MOST_WORLDS)


def _refuse_search(players: Sequence[Strategy]) -> None:
    for player in players:
        if player.searches:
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
    game = rules.game
    player, others = read_strategy(game, rollouts), game.seats - 1
    opponents = read_field(game, against, player)
    if len(opponents) not in (1, others):
        wanted = "one opponent" + f", or {others} in the order of play" * (others > 1)
        raise InputError(f"against needs {wanted}, not {len(opponents)}")
    _refuse_search([player, *opponents])
    metrics = game[ADVICE].METRICS
    if metric is None:
        metric = game.stake if scored else next(iter(metrics))
    if metric not in metrics:
        raise unknown("metric", metric, metrics)
    seated = tuple(opponents * (others // len(opponents)))
    return Assumptions(rules, player, seated, metrics[metric], read_seed(seed))


def read_judge(
    rules: Rules,
    rollouts: StrategyLike | None,
    against: FieldLike,
    metric: str | None,
    seed: Size | None,
) -> Assumptions:
    """For a person's own game: it is played for the stake, against somebody unknown."""
    player = DEFAULT_ROLLOUTS if rollouts is None else rollouts
    assumed = read_assumptions(rules, player, against, metric, True, seed)
    return replace(assumed, guessing=rollouts is None and against is None)

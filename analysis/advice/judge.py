"""Who plays on in the rollouts, against whom, and for what. Every valuation states these."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from analysis.advice.opponents import Opponents, seated
from analysis.advice.rollouts import Rollouts
from analysis.advice.worlds import ADVICE, Worlds
from analysis.errors import InputError, quoted, unknown
from analysis.model.game import Game
from analysis.model.metric import Metric
from analysis.model.position import PlayedMove, Position
from analysis.model.record import Record
from analysis.model.rules import Rules
from analysis.model.setup import Setup
from analysis.model.strategy import Strategy
from analysis.reading.sizes import Size, read_seed
from analysis.reading.strategies import FieldLike, StrategyLike, read_opponents, read_strategy
from analysis.running.runner import Runner
from analysis.running.seating import Seating
from simcore.rng import derive


@dataclass(frozen=True)
class Judge:
    rules: Rules
    rollouts: Strategy
    opponents: Opponents
    metric: Metric
    seed: int

    @property
    def game(self) -> Game:
        return self.rules.game

    @property
    def players(self) -> tuple[Strategy, ...]:
        return self.rollouts, *self.opponents.named

    def seating(self, seat: int) -> Seating:
        """An opponent who is not named is taken to be the player's equal."""
        players = self.players if self.opponents.named else self.players * self.game.seats
        return seated(self.rules, players, seat)

    def worlds(self, position: Position) -> Worlds:
        return self.game[ADVICE](position, self.metric.name)

    def roll_out(self, position: Position, runner: Runner | None = None) -> Rollouts:
        """Each position has worlds of its own, and the same ones whichever verb asks."""
        worlds, seed = self.worlds(position), self.seed
        for name in worlds.TOLD_APART_BY:
            seed = derive(seed, int(position.view[name]))
        opponents = self.opponents.weighed(worlds, self.rollouts)
        mix = opponents.mix(position.rules, position.seat, self.rollouts)
        return Rollouts(worlds, opponents, mix, derive(seed, position.decision), runner)

    def by_deal(self, record: Record, moves: Iterable[PlayedMove], seat: int) -> list[Self]:
        """For each deal of a record, with what the seat had seen of the opponents before it."""
        if self.opponents.named:
            return [self] * len(record.deals)
        known = [self.opponents]
        last = {each.deal: each.position for each in moves if each.position.seat == seat}
        for number, deal in enumerate(record.deals[:-1]):
            before, seen = known[-1], last.get(number)
            known.append(before.after(self.worlds(seen), self.rollouts, deal) if seen else before)
        return [replace(self, opponents=each) for each in known]

    def to_dict(self, shares: Mapping[str, float] | None = None) -> dict[str, Any]:
        """Of opponents who were not named, it names the likeliest by these shares."""
        against = self.opponents.likeliest(self.game, shares or {})
        setup = Setup(self.rules, (self.rollouts, *against), self.seed)
        names = {"rollouts": self.rollouts.name, "against": [each.name for each in against]}
        return setup.to_dict() | names | {"metric": self.metric.name}

    def describe(self) -> str:
        covered = "simulation noise and who the opponents may be, but not how you would play on"
        if self.opponents.named:
            covered = "simulation noise only: not other styles of play, nor errors in guessing "
            covered += "the hidden cards"
        return (
            f"Each move is played on by {self.rollouts.name} against {self.opponents.name}; "
            f"{self.rules.name} rules, seed {self.seed}. The 95% intervals cover {covered}. "
            + self.metric.caveat
        ).strip()


def read_judge(
    rules: Rules,
    rollouts: StrategyLike | None = None,
    against: FieldLike = None,
    metric: str | None = None,
    seed: Size | None = None,
) -> Judge:
    """By default the strongest plays on for the match's stake, against somebody unknown."""
    game = rules.game
    player = read_strategy(game, game.strongest if rollouts is None else rollouts)
    opponents = Opponents.unknown(game)
    if against is not None:
        opponents = Opponents(read_opponents(game, against))
    for each in (player, *opponents.named):
        if each.searches:
            raise InputError(
                f"{quoted(each.name)} decides by rollouts, so is too slow to play in them; "
                f"use {game.strongest}"
            )
    metrics, name = game[ADVICE].METRICS, game.stake if metric is None else metric
    if name not in metrics:
        raise unknown("metric", name, metrics)
    return Judge(rules, player, opponents, metrics[name][0], read_seed(seed))

"""What both games' `replay` share: playing one match again, and the head of its record."""

import copy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.display import Block, Heading, Verbatim
from analysis.game import Game
from analysis.result import Result
from analysis.rules import Rules, RulesLike, read_rules
from analysis.running.compiling import compiling
from analysis.running.seating import Played, Seating
from analysis.sizes import MAX_SIZE, Size, read_seed, whole_number
from analysis.strategies.lookup import StrategyLike, read_players

RECORD_FORMAT = 1


@dataclass(frozen=True, repr=False)
class MatchRecord(Result):
    """A match, move by move. `to_dict()` is its record, and `frame` has a row for each move."""

    _has_cards = True

    _rules: Rules
    _record: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return copy.deepcopy(self._record)

    def _opening(self) -> Iterator[Block]:
        record = self._record
        yield Heading(f"{self._rules._game}: match {record['match']} of seed {record['seed']}")
        seats = "; ".join(f"seat {seat}: {name}" for seat, name in enumerate(record["players"]))
        yield Verbatim(f"Rules: {self._rules.name}; {seats}.")


def record_match(
    game: Game,
    describe: Callable[[Played, Rules], dict[str, Any]],
    strategies: Sequence[StrategyLike],
    rules: RulesLike,
    seed: Size | None,
    match: Size,
) -> tuple[Rules, dict[str, Any]]:
    seating = Seating(read_rules(game, rules), read_players(game, strategies))
    chosen, number = read_seed(seed), whole_number("match", match, 0, MAX_SIZE)
    return seating.rules, {
        "format": RECORD_FORMAT,
        "game": game.name,
        "rules": seating.rules.to_dict(),
        "players": [player.name for player in seating.players],
        "strategies": [player.to_dict() for player in seating.players],
        "seed": chosen,
        "match": number,
        **compiling(lambda: describe(seating.play_logged(chosen, number), seating.rules)),
    }

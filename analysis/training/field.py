"""Whom a network is trained against, under which rules, and how often it meets each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from analysis.advice.population import evenly, population
from analysis.errors import InputError, blaming, quoted, unknown
from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.model.settings import check_value
from analysis.model.strategy import MASTER, Strategy
from analysis.output.files import PathLike
from analysis.reading.rules import read_rules
from analysis.reading.settings import is_settings_file, read_settings_file, split_name
from analysis.reading.strategies import MAX_OPPONENTS, read_strategy
from simcore.parameters import Parameter
from simcore.records import Array

SELF, POPULATION = "self", "population"
Opponent: TypeAlias = Strategy | str
"""A strategy, or one of those two words."""

_PARTS = ("against", "rules")
_WEIGHT = Parameter(1.0, 0.001, 1_000_000)
_FEWEST_TABLES, _MOST_TABLES = 16, 256


def _shares(weighted: Sequence[tuple[Any, float]]) -> Array:
    weights = np.array([weight for _, weight in weighted])
    return weights / weights.sum()


@dataclass(frozen=True)
class Field:
    """Each opponent and each set of rules with its weight."""

    opponents: Sequence[tuple[Opponent, float]]
    rules: Sequence[tuple[Rules, float]]

    @property
    def names(self) -> list[str]:
        return [each if isinstance(each, str) else each.name for each, _ in self.opponents]

    @property
    def strategies(self) -> list[Strategy]:
        return [each for each, _ in self.opponents if isinstance(each, Strategy)]

    def tables(self, random: np.random.Generator) -> Iterator[tuple[Rules, list[Strategy]]]:
        """With who sits in the other seats: nobody, where the learner takes them all."""
        game = self.rules[0][0].game
        shares = _shares(self.rules), _shares(self.opponents)
        is_varied = (np.concatenate(shares) * _FEWEST_TABLES % 1).any() or POPULATION in self.names
        count = _MOST_TABLES if is_varied else _FEWEST_TABLES
        order = [random.permutation(evenly(each, count)) for each in shares]
        for under, against in zip(*order, strict=True):
            table, opponent = self.rules[under][0], self.opponents[against][0]
            if opponent == POPULATION:
                players, chances = population(game)
                drawn = random.choice(len(players), game.seats - 1, p=chances)
                yield table, [players[at] for at in drawn]
            else:
                yield table, [] if isinstance(opponent, str) else [opponent] * (game.seats - 1)

    def examiners(self, start: Strategy) -> list[Strategy]:
        """For trials and the check: each as often as its weight says, in twentieths at most."""
        total = sum(weight for _, weight in self.opponents)
        is_few = total <= MAX_OPPONENTS and all(w.is_integer() for _, w in self.opponents)
        is_few &= POPULATION not in self.names
        found = list[Strategy]()
        for opponent, weight in self.opponents:
            count = max(round(weight if is_few else weight / total * MAX_OPPONENTS), 1)
            if opponent == POPULATION:
                players, chances = population(start.game)
                found += [players[at].renamed(POPULATION) for at in evenly(chances, count)]
            else:
                found += [opponent if isinstance(opponent, Strategy) else start] * count
        return found


def refuse_search(strategy: Strategy) -> Strategy:
    if strategy.searches:
        raise InputError(f"{quoted(strategy.name)} is too slow to train with; try {MASTER}")
    return strategy


def _opponent(game: Game, given: Any) -> Opponent:
    word = SELF if given is None else given.strip().lower() if isinstance(given, str) else ""
    return word if word in (SELF, POPULATION) else refuse_search(read_strategy(game, given))


def _evenly_weighted(what: str, given: Any) -> list[tuple[Any, float]]:
    listed = given if isinstance(given, list | tuple) else [given]
    if not 1 <= len(listed) <= MAX_OPPONENTS:
        raise InputError(f"{what} can be given 1 to {MAX_OPPONENTS} times, not {len(listed)}")
    return [(each, 1.0) for each in listed]


def _undotted(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """TOML takes `rival.toml = 2`, without quotes, for a table named rival."""
    for key, value in table.items():
        inner = _undotted(value) if isinstance(value, Mapping) else [("", value)]
        yield from ((f"{key}.{rest}" if rest else key, weight) for rest, weight in inner)


def _listed(what: str, table: object, folder: Path) -> list[tuple[str, float]]:
    if not isinstance(table, Mapping) or not 1 <= len(table) <= MAX_OPPONENTS:
        raise InputError(f"[{what}] needs 1 to {MAX_OPPONENTS} lines, each as NAME = WEIGHT")
    found = []
    for text, weight in _undotted(table):
        name = split_name(text)[0]
        if is_settings_file(name) or ".py:" in name.lower():
            text = str(folder / Path(text.strip()).expanduser())
        found.append((text, float(check_value(f"the weight of {name}", _WEIGHT, weight))))
    return found


def _read_file(game: Game, path: Path) -> dict[str, list[tuple[str, float]]]:
    parts = {key.lower(): own for key, own in read_settings_file(path, game.name).changes.items()}
    with blaming(quoted(path)):
        if strange := parts.keys() - _PARTS:
            raise unknown("part of a field", min(strange), _PARTS)
        return {what: _listed(what, table, path.parent) for what, table in parts.items()}


def read_field(game: Game, file: PathLike | None, against: Any, rules: Any) -> Field:
    """An option that is given takes the place of that part of the file."""
    filed = {} if file is None else _read_file(game, Path(file).expanduser())
    opponents, tables = (
        filed[what] if given is None and what in filed else _evenly_weighted(what, given)
        for what, given in zip(_PARTS, (against, rules), strict=True)
    )
    return Field(
        [(_opponent(game, each), weight) for each, weight in opponents],
        [(read_rules(game, each), weight) for each, weight in tables],
    )

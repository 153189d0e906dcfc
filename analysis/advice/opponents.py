"""Opponents who were not named: several styles, weighed by how well each explains their play."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any, TypeAlias

import numpy as np

from analysis.advice.worlds import ADVICE, Style, Worlds
from analysis.model.game import Game
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.reading.built_ins import built_in
from analysis.running.seating import Seating
from simcore.records import Array
from simcore.rng import derive

UNLIKE = "none of these"
"""The style whose play says nothing of its cards. It plays on as `heuristic`."""
_SLOTS = 100
_DRIFT = 0.05  # people change their play from deal to deal, so no style is ruled out for good
_STYLES_KEPT = 32

InWorlds: TypeAlias = Callable[[Seating, int, int, int], Array]
"""From a seating, a seed, a first world and a count, to a row for each world."""


@lru_cache(_STYLES_KEPT)
def styles_for(rules: Rules, player: Strategy, seat: int) -> list[Style]:
    def against(name: str) -> tuple[Strategy, ...]:
        other = built_in(rules.game, name)
        return tuple(player if each == seat else other for each in range(rules.game.seats))

    return [
        Style(rules, against("heuristic"), name=name, read_as=Seating(rules, against("random")))
        if name == UNLIKE
        else Style(rules, against(name), name=name)
        for name in rules.game[ADVICE].STYLES
    ]


def first_guess(game: Game) -> Array:
    return np.array(list(game[ADVICE].STYLES.values()))


def weighed(
    worlds: Worlds, styles: Sequence[Style], before: Array, deal: Mapping[str, Any] | None = None
) -> Array:
    """The styles' chances, by Bayes's rule. After a whole `deal`, they are those for the next."""
    fits, live = np.full(len(styles), -np.inf), np.array([each.name == UNLIKE for each in styles])
    live |= before >= worlds.WORTH_WEIGHING
    fits[live] = worlds.fits(list(compress(styles, live)), deal)
    chances = before * np.exp(fits - fits.max())
    chances /= chances.sum()
    if deal is None:
        return chances
    return (1 - _DRIFT) * chances + _DRIFT * first_guess(worlds.position.rules.game)


class Mix:
    """Each style gets its share of the worlds, evenly spread among any run of their numbers."""

    def __init__(self, styles: Sequence[Style], chances: Array) -> None:
        ends = np.rint(np.cumsum([0, *chances]) * _SLOTS).astype(int)
        self._slots = {style: int(n) for style, n in zip(styles, np.diff(ends), strict=True) if n}
        places = np.concatenate([(np.arange(n) + 1 / 2) / n for n in self._slots.values()])
        owners = np.repeat(np.arange(len(self._slots)), list(self._slots.values()))
        self._order = owners[np.argsort(places, kind="stable")]

    @property
    def styles(self) -> list[Style]:
        return list(self._slots)

    @property
    def shares(self) -> dict[str, float]:
        """The likeliest first."""
        ranked = sorted(self._slots.items(), key=lambda each: -each[1])
        return {style.name: slots / _SLOTS for style, slots in ranked}

    def gather(self, work: InWorlds, seed: int, first: int, count: int) -> Array:
        start = first + seed % _SLOTS
        owners, parts = self._order[np.arange(start, start + count) % _SLOTS], []
        for place, (style, slots) in enumerate(self._slots.items()):
            if wanted := int((owners == place).sum()):
                earlier = start // _SLOTS * slots + (self._order[: start % _SLOTS] == place).sum()
                parts.append(work(style, derive(seed, ~place), int(earlier), wanted))
        return np.concatenate(parts)[np.argsort(np.argsort(owners, kind="stable"))]


def is_first_guess(shares: Mapping[str, float], game: Game) -> bool:
    """Whether a mix has the shares that it has before any play, but for their rounding."""
    chances = game[ADVICE].STYLES
    return all(abs(shares.get(name, 0) - chances[name]) < 1 / _SLOTS for name in chances)


def describe_shares(shares: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {share:.0%}" for name, share in shares.items() if share >= 1 / _SLOTS)

"""Who sits in the other seats: strategies that were named, or styles weighed by their play."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import compress
from typing import Any, Self, TypeAlias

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
_SEATINGS_KEPT = 256

InWorlds: TypeAlias = Callable[[Seating, int, int, int], Array]
"""From a seating, a seed, a first world and a count, to a row for each world."""


@lru_cache(_SEATINGS_KEPT)
def seated(rules: Rules, in_order: tuple[Strategy, ...], seat: int) -> Seating:
    """With the first strategy in this seat."""
    return Seating(rules, in_order[-seat:] + in_order[:-seat])


@lru_cache(_SEATINGS_KEPT)
def _style(rules: Rules, player: Strategy, seat: int, name: str) -> Style:
    def against(name: str) -> Seating:
        return seated(rules, (player, *[built_in(rules.game, name)] * (rules.game.seats - 1)), seat)

    if name == UNLIKE:
        return Style(rules, against("heuristic").players, name=name, read_as=against("random"))
    return Style(rules, against(name).players, name=name)


class Mix:
    """Each seating gets its share of the worlds, evenly spread among any run of their numbers."""

    def __init__(self, chances: Mapping[Seating, float]) -> None:
        ends = np.rint(np.cumsum([0, *chances.values()]) * _SLOTS).astype(int)
        self.slots = {each: int(n) for each, n in zip(chances, np.diff(ends), strict=True) if n}
        if len(self.slots) > 1:
            places = np.concatenate([(np.arange(n) + 1 / 2) / n for n in self.slots.values()])
            owners = np.repeat(np.arange(len(self.slots)), list(self.slots.values()))
            self._order = owners[np.argsort(places, kind="stable")]

    @property
    def shares(self) -> dict[str, float]:
        """Of the styles that the opponents are taken for, the likeliest first; none if named."""
        ranked = sorted(self.slots.items(), key=lambda each: -each[1])
        return {each.name: slots / _SLOTS for each, slots in ranked if isinstance(each, Style)}

    def gather(self, work: InWorlds, seed: int, first: int, count: int) -> Array:
        if len(self.slots) == 1:
            return work(next(iter(self.slots)), seed, first, count)
        start = first + seed % _SLOTS
        owners, parts = self._order[np.arange(start, start + count) % _SLOTS], []
        for place, (seating, slots) in enumerate(self.slots.items()):
            if wanted := int((owners == place).sum()):
                earlier = start // _SLOTS * slots + (self._order[: start % _SLOTS] == place).sum()
                parts.append(work(seating, derive(seed, ~place), int(earlier), wanted))
        return np.concatenate(parts)[np.argsort(np.argsort(owners, kind="stable"))]


@dataclass(frozen=True)
class Opponents:
    named: tuple[Strategy, ...] = ()
    """In the order of play after the deciding seat."""
    chances: Mapping[str, float] | None = None
    """With nobody named: of each style, before this deal's play."""

    @classmethod
    def unknown(cls, game: Game) -> Self:
        return cls(chances=game[ADVICE].STYLES)

    @property
    def name(self) -> str:
        names = [each.name for each in self.named] or [*(self.chances or ())]
        return (
            " and ".join(dict.fromkeys(names)) if self.named or not names[1:] else "a mix of styles"
        )

    def _weighed(
        self, worlds: Worlds, player: Strategy, deal: Mapping[str, Any] | None = None
    ) -> dict[Any, float]:
        """By Bayes's rule."""
        position, chances = worlds.position, self.chances or {}
        styles = [_style(position.rules, player, position.seat, name) for name in chances]
        before, fits = np.array([*chances.values()]), np.zeros(len(styles))
        if len(styles) > 1:
            live = (before >= worlds.WORTH_WEIGHING) | [name == UNLIKE for name in chances]
            fits[live], fits[~live] = worlds.fits(list(compress(styles, live)), deal), -np.inf
        after = before * np.exp(fits - fits.max())
        return dict(zip(styles, (after / after.sum()).tolist(), strict=True))

    def mix(self, worlds: Worlds, player: Strategy) -> Mix:
        """Whom the player faces in these worlds, by this deal's play too."""
        if self.named:
            position = worlds.position
            return Mix({seated(position.rules, (player, *self.named), position.seat): 1})
        return Mix(self._weighed(worlds, player))

    def after(self, last: Worlds, player: Strategy, deal: Mapping[str, Any]) -> Self:
        """For the next deal of a record, from the seat's last decision in this one and its end."""
        weighed = self._weighed(last, player, deal).items()
        chances = {s.name: (1 - _DRIFT) * own + _DRIFT * last.STYLES[s.name] for s, own in weighed}
        return replace(self, chances=chances)

    def likeliest(self, game: Game, shares: Mapping[str, float]) -> Sequence[Strategy]:
        name = next((name for name in shares if name != UNLIKE), "heuristic")
        return self.named or [built_in(game, name)] * (game.seats - 1)

    def others(self, game: Game, shares: Mapping[str, float]) -> "Opponents":
        """For a second opinion: the beginner, or if that is whom these are like, the strongest."""
        beginner = built_in(game, "simple")
        is_beginner = all(each.plays_like(beginner) for each in self.likeliest(game, shares))
        name = game.strongest if is_beginner else beginner.name
        if self.named:
            return Opponents((built_in(game, name),) * len(self.named))
        return Opponents(chances={name: 1})


def is_first_guess(shares: Mapping[str, float], game: Game) -> bool:
    """Whether a mix has the shares that it has before any play, but for their rounding."""
    chances = game[ADVICE].STYLES
    return all(abs(shares.get(name, 0) - chances[name]) < 1 / _SLOTS for name in chances)


def describe_shares(shares: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {share:.0%}" for name, share in shares.items() if share >= 1 / _SLOTS)

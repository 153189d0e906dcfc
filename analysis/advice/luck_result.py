"""The result of `luck`."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from analysis.advice.card_luck import CardLuck
from analysis.blocks import Block, Grid, Heading, Verbatim, counted
from analysis.model.estimate import Estimate, one_look
from analysis.model.game import Game
from analysis.model.setup import Setup
from analysis.model.strategy import Strategy
from analysis.output.result import Result
from analysis.reading.sheets.cells import cell_text, folded
from simcore.records import Array

_SHOWN = 5
_FIGURES = ("result", "luck", "adjusted")
_GRAIN = 2.0**-32  # multiples of it add up without rounding


class Weighed(NamedTuple):
    """One record. By seat, the arrays have a row for each chance and then one for each figure."""

    label: str
    chances: CardLuck
    means: Array
    variances: Array
    """Of those means."""

    @property
    def names(self) -> list[str]:
        names = self.chances.record.players
        seats = Counter(map(_person, names))
        return [
            name if seats[_person(name)] == 1 else f"{name} (seat {seat})"
            for seat, name in enumerate(names)
        ]


@dataclass(frozen=True)
class PlayerLuck:
    """In the match's stake, with the simulation's 95% intervals."""

    player: str
    matches: int
    result: float
    result_low: float
    result_high: float
    luck: float
    luck_low: float
    luck_high: float
    adjusted: float
    adjusted_low: float
    adjusted_high: float


def _person(name: str) -> str:
    return folded(cell_text(name))


@dataclass(frozen=True, repr=False)
class Luck(Result):
    """Each player's result, luck and result without it. `frame` has every deal and draw."""

    seed: int
    _records: Sequence[Weighed]
    _judge: Strategy | None
    _worlds: int
    _has_cards = True

    @property
    def _game(self) -> Game:
        return self._records[0].chances.record.rules.game

    @cached_property
    def _critical(self) -> float:
        return one_look(self._worlds)

    def _estimate(self, mean: float, variance: float) -> Estimate:
        mean, reach = float(mean), self._critical * float(variance) ** 0.5
        return Estimate(mean, mean - reach, mean + reach)

    def _added_up(self, records: Sequence[Weighed]) -> list[PlayerLuck]:
        names, matches = dict[str, str](), defaultdict[str, list[Array]](list)
        for each in records:
            figures = np.stack([each.means, each.variances])[:, -len(_FIGURES) :]
            for seat, name in enumerate(each.names):
                names.setdefault(_person(name), name)
                matches[_person(name)].append(figures[..., seat])
        players = []
        for person, own in matches.items():
            means, variances = np.sum(own, axis=0)
            result, luck, _ = np.rint(means / _GRAIN) * _GRAIN + 0.0
            estimates = map(self._estimate, (result, luck, result - luck), variances)
            fields: dict[str, Any] = {}
            for name, estimate in zip(_FIGURES, estimates, strict=True):
                fields |= estimate.flat(name)
            players.append(PlayerLuck(names[person], len(own), **fields))
        return players

    @cached_property
    def players(self) -> list[PlayerLuck]:
        """By seat; for several records, in the order in which the names first appear."""
        return self._added_up(self._records)

    def _row(self, record: Weighed, at: int, seat: int) -> dict[str, Any]:
        chance = record.chances.counted[at]
        return {
            "record": record.label,
            self._game.deal: chance.deal,
            "move": chance.move,
            "kind": "deal" if chance.move is None else "draw",
            "seat": seat,
            "player": record.names[seat],
            "judge": record.chances.starts[chance.deal].judges.commonest(seat).stem,
            "own": seat in chance.held,
            "card": chance.card,
            "held": chance.held.get(seat, ""),
            **self._estimate(record.means[at, seat], record.variances[at, seat]).flat("luck"),
        }

    def _rows(self) -> list[dict[str, Any]]:
        return [
            self._row(record, at, seat)
            for record in self._records
            for at in range(len(record.chances.counted))
            for seat in range(self._game.seats)
        ]

    def _extremes(self, sign: int) -> list[dict[str, Any]]:
        """Of the cards that the players got themselves."""
        own = (
            (sign * record.means[at, seat], record, at, seat)
            for record in self._records
            for at, chance in enumerate(record.chances.counted)
            for seat in chance.held
        )
        found = heapq.nlargest(_SHOWN, own, key=lambda each: each[0])
        return [self._row(record, at, seat) for size, record, at, seat in found if size > 0]

    @property
    def _left_out(self) -> list[str]:
        counts = sum((each.chances.left_out for each in self._records), Counter[tuple[str, str]]())
        return [f"{counted(count, what)} {why}" for (what, why), count in counts.items()]

    def _amount(self, number: float, sign: str = "+") -> str:
        return f"{number:{sign}z,.{self._records[0].chances.DECIMALS}f}"

    def _with_reach(self, row: dict[str, Any], figure: str) -> str:
        reach, least = row[f"{figure}_high"] - row[figure], 0.1 ** self._records[0].chances.DECIMALS
        return self._amount(row[figure]) + f" ±{self._amount(max(reach, least), '')}" * (reach > 0)

    @property
    def verdict(self) -> str:
        chances = [each.chances for each in self._records]
        if not any(each.counted for each in chances):
            return "No luck can be counted, as no player's cards are all known from the deal on."
        luckiest = max(self.players, key=lambda each: each.luck)
        name, figures = luckiest.player, asdict(luckiest)
        luck, unit = self._with_reach(figures, "luck"), chances[0].UNIT
        cards = "cards that are known" if self._left_out else "cards"
        opening = (
            f"The {cards} favoured {name}, by {luck.removeprefix('+')} {unit}."
            if luckiest.luck_low > 0
            else f"The {cards} favoured nobody clearly: {name}'s luck was {luck} {unit}."
        )
        result = "result" if all(each.is_over for each in chances) else "likely result"
        return Verbatim(
            f"{opening} Without that luck, {name}'s {result} of {self._amount(luckiest.result)} "
            f"would be {self._amount(luckiest.adjusted)}."
        )

    def to_dict(self) -> dict[str, Any]:
        records = [
            {
                "record": each.label,
                "rules": each.chances.record.rules.to_dict(),
                "finished": each.chances.is_over,
                "players": list(map(asdict, self._added_up([each]))),
            }
            for each in self._records
        ]
        judges = [self._judge] if self._judge else []
        setup = Setup(self._records[0].chances.record.rules, judges, self.seed).to_dict()
        if any(each["rules"] != setup["rules"] for each in records):
            setup["rules"] = None
        return setup | {
            "rollouts": self._judge and self._judge.name,
            "worlds": self._worlds,
            "metric": self._game.stake,
            "matches": len(records),
            "players": list(map(asdict, self.players)),
            "luckiest": self._extremes(1),
            "unluckiest": self._extremes(-1),
            "left_out": self._left_out,
            "records": records,
            "verdict": self.verdict,
        }

    def _summary(self) -> Grid:
        rows = [
            (Verbatim(row["player"]), row["matches"], *(self._with_reach(row, f) for f in _FIGURES))
            for row in map(asdict, self.players)
        ]
        return Grid(("player", "matches", "result", "luck", "without luck"), rows, "lr")

    def _told(self, row: dict[str, Any]) -> tuple[object, ...]:
        where = f"{self._game.deal} {row[self._game.deal]}"
        if row["kind"] == "deal":
            cards = f"dealt {row['held']}, {self._records[0].chances.TURNED} {row['card']}"
        else:
            where += f", move {row['move']}"
            cards = f"drew {row['card']}" + f" to {row['held']}" * bool(row["held"])
        where = f"{row['record']}, " * (len(self._records) > 1) + where
        return Verbatim(row["player"]), self._with_reach(row, "luck"), cards, Verbatim(where)

    def _method(self) -> Iterator[str]:
        chances = [each.chances for each in self._records]
        if self._left_out:
            yield (
                f"Left out: {'; '.join(self._left_out)}. "
                "Their luck is still in the result without luck."
            )
        if unfinished := sum(not each.is_over for each in chances):
            yield (
                f"For {counted(unfinished, 'unfinished match')}, the result is the mean of playing "
                "on from the last cards dealt or drawn, or from the score."
            )
        judge = f"{self._judge.name} in every seat" if self._judge else "players who play alike"
        rules = " and ".join(dict.fromkeys(each.record.rules.name for each in chances))
        yield (
            f"Luck is what the cards were worth, less what other cards would have been, in "
            f"{chances[0].UNIT}. The cards were played on {self._worlds:,} times, by {judge}; "
            f"{rules} rules, seed {self.seed}. The 95% intervals cover that simulation only. The "
            "result without luck still holds guesses that happened to work, so it takes several "
            "matches to tell who is better."
        )

    def _blocks(self) -> Iterator[Block]:
        yield Heading(f"{self._game}: luck")
        yield self.verdict
        yield self._summary()
        for title, sign in (("The luckiest cards", 1), ("The unluckiest cards", -1)):
            if rows := list(map(self._told, self._extremes(sign))):
                yield Heading(title)
                yield Grid(("player", "luck", "cards", "where"), rows, "lrl")
        yield from map(Verbatim, self._method())

"""A position whose moves have known values, to test advice's statistics apart from any game."""

from dataclasses import replace

import numpy as np

from analysis.advice.judge import Judge
from analysis.advice.opponents import Opponents
from analysis.advice.worlds import ADVICE, Worlds
from analysis.gin.game import GIN
from analysis.model.metric import Metric
from analysis.model.position import PlayedMove, Position
from analysis.reading.built_ins import built_in
from analysis.reading.rules import read_rules

LUCK, NOISE = 10.0, 5.0
"""Standard deviations: of what all moves of a world share, and of what each has alone."""
POINTS = Metric("hand_points", "points", NOISE * 2**0.5, unit="points")


def normals(seed, first, count, columns):
    """A function of the seed and the world, however the worlds are cut into chunks."""
    bits = np.random.Philox(seed % 2**64).advance(first * columns)
    uniform = (bits.random_raw(4 * count * columns).reshape(count, columns, 4) >> 11) / 2**53
    return np.sqrt(-2 * np.log1p(-uniform[..., 0])) * np.cos(2 * np.pi * uniform[..., 1])


class ToyPosition(Position):
    """Its view holds the true values of its moves, by the opponent's name."""

    kind, held = "toy", "no cards"

    @property
    def moves(self):
        return [(number,) for number in range(len(self.view["expert"]))]

    def label(self, move):
        return f"move {move[0]}"

    def facts(self, move):
        return {"cards": []}

    def _understood(self):
        return {}

    def _described(self):
        return iter(())


class ToyWorlds(Worlds):
    METRICS = {POINTS.name: (POINTS, Metric("won", "wins", 0.5, is_rate=True))}  # noqa: RUF012
    HOLDERS, TOLD_APART_BY = ("opponent",), ("number",)

    def roll_out(self, seating, moves, seed, first, count):
        view = self.position.view
        truth = np.array(view[seating.players[1 - view["seat"]].name])
        chance = normals(seed, first, count, len(truth) + 1)
        points = (truth + NOISE * chance[:, 1:] + LUCK * chance[:, :1])[:, [m for (m,) in moves]]
        return np.stack([points, points > 0], axis=-1)

    def holdings(self, seating, seed, first, count):
        return np.ones((count, 1), np.int64)

    def usual(self, seating, seed):
        return (0,)

    columns = None


TOY = replace(GIN, sides=[ADVICE.given(ToyWorlds)])
RULES = read_rules(TOY)


def knowledge(values, against_simple=None, seat=0, number=0):
    view = {"seat": seat, "number": number, "expert": values, "simple": against_simple or values}
    return ToyPosition(RULES, view, 0, {0: "AC"})


def judge(seed):
    expert = built_in(TOY, "expert")
    return Judge(RULES, expert, Opponents((expert,)), POINTS, seed)


def moment(number, values, played, seat=0):
    return PlayedMove(0, number, knowledge(values, None, seat, number), (played,))

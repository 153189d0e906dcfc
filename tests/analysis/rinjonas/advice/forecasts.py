"""Forecasts for Rinjonas positions from simulated play, beside what was really so."""

import numpy as np
import pandas as pd

from analysis import rinjonas
from analysis.rinjonas.advice.worlds import RinjonasWorlds
from analysis.running.seating import Seating
from simcore.cards import members
from simcore.rinjonas.view import unseen
from tests.analysis.advice.simulated import simulated
from tests.analysis.advice.unnamed import held, rolled_out
from tests.referee import rinjonas as referee

KINDS = list(RinjonasWorlds.KINDS)
STAGES = ("early", "middle", "late")
_MIX = ("discards", "opening_lead", *["lead", "follow"] * 4)


def seated(mine="expert", theirs="expert", rules=None):
    players = map(rinjonas.strategy, (mine, theirs, theirs))
    return Seating(rinjonas.rules(rules), tuple(players))


def met(seating, kind, seed, number):
    """The truth, the moment and its position."""
    found = simulated(seating, kind, seed, number)
    return found, found.made, RinjonasWorlds(found.made.position, "cents")


def realised(found, rules):
    """How the deal and the match really ended for seat 0."""
    log, deal = found.log, found.log[found.made.position.view["deal"]]
    totals, dashes = log["totals"][-1].tolist(), log["dashes"][-1].tolist()
    fines = (log["bower_fines"] + log["trickless_fines"])[:, 0].sum()
    return {
        "cents": referee.settlement(totals, dashes, rules.values)[0] + fines,
        "points": deal["points"][0],
        "win_rate": (totals[0] == max(totals)) / totals.count(max(totals)),
        "pays_bower_fine": deal["bower_fines"][0] < 0,
        "collects_bower_fine": deal["bower_fines"][0] > 0,
        "pays_trickless_fine": deal["tricks"][0] == 0,
        "collects_trickless_fine": 0 in deal["tricks"][1:],
        "dash": deal["dashes"][0] > found.made.position.view["dashes"][0],
    }


def _halves(drawn):
    """Grouping by the worlds that are also averaged would push the outer groups outwards."""
    return [half.mean(axis=0) for half in np.split(drawn, 2)]


def _sample(real, seed, positions):
    for number in range(positions):
        yield number, *met(real, _MIX[number % len(_MIX)], seed, number)


def values(real, assumed, seed, positions, count):
    """A row for each position and measure, for the move that was made."""
    rows = []
    for number, found, moment, position in _sample(real, seed, positions):
        outcomes = rolled_out(position, assumed, moment.move, seed, number * count, count)
        truths, stage = realised(found, real.rules), STAGES[found.made.position.view["trick"] // 3]
        for measure, *halves in zip(position.metrics, *_halves(outcomes), strict=True):
            if measure.name in truths:
                rows.append((measure.name, stage, *halves, float(truths[measure.name])))
    return pd.DataFrame(rows, columns=["measure", "stage", "rough", "forecast", "truth"])


def places(real, assumed, seed, positions, count):
    """A row for each position, unseen card and hidden place."""
    parts = []
    for number, found, _, position in _sample(real, seed, positions):
        cards = np.array(members(unseen(found.made.position.view)))
        truth = np.array([*found.table["hands"][1:], found.table["aside"]])
        drawn = held(position, assumed, seed, number * count, count)
        holders = 2 if found.made.position.view["dealer"] == 0 else 3
        columns = [*_halves(drawn[..., None] >> cards & 1), truth[:, None] >> cards & 1]
        parts.append(np.stack([each[:holders].ravel() for each in columns], axis=1))
    return pd.DataFrame(np.concatenate(parts), columns=["rough", "forecast", "truth"])


def compared(frame, *groups):
    """Both means, and the standard error of their difference."""
    grouped = frame.assign(miss=frame.forecast - frame.truth).groupby(list(groups), observed=True)
    table = grouped[["forecast", "truth", "miss"]].mean()
    return table.assign(error=grouped.miss.sem(), rows=grouped.size())


def by_fifths(frame):
    ranks = frame.groupby(["measure", "stage"]).rough.rank(method="first", pct=True)
    return compared(frame.assign(fifth=np.ceil(5 * ranks).astype(int)), "measure", "stage", "fifth")


def by_chance(frame):
    return compared(frame, pd.cut(frame.rough, np.linspace(0, 1, 6), include_lowest=True))


def brier(frame):
    return (((frame.rough + frame.forecast) / 2 - frame.truth) ** 2).mean()

"""Forecasts for Gin positions from simulated play, beside what was really so."""

from dataclasses import replace

import numpy as np
import pandas as pd

from analysis import gin
from analysis.advice.judge import read_judge
from analysis.gin.advice.worlds import GinWorlds
from analysis.reading.records.recorded_positions import played_moves
from analysis.running.seating import Seating
from simcore.gin.melds import deadwood
from simcore.gin.rules import UNDERCUT
from simcore.gin.showdown import best_layoffs, score, spread
from simcore.gin.strategies.vocabulary.terms import STAGES, stage_number
from simcore.gin.view import DISCARD
from simcore.records import alone
from tests.analysis.advice.simulated import simulated
from tests.analysis.advice.strangers import match_between
from tests.analysis.advice.unnamed import held, rolled_out

KNOCK = (1,)


def seated(mine="expert", theirs="expert", rules=None):
    return Seating(gin.rules(rules), (gin.strategy(mine), gin.strategy(theirs)))


def forgetful(knowledge):
    """As told by someone who remembers only the upcard and the cards that were taken."""
    view = alone(knowledge.view)[0]
    view["drew"] = view["threw"] = gin.NO_CARD
    top = 0 if view["upcard"] == gin.NO_CARD else 1 << int(view["upcard"])
    for field in ("pile", "my_discards", "their_discards", "their_passes"):
        view[field] &= top
    return replace(knowledge, view=view)


def _met(real, kind, seed, positions, telling):
    for number in range(positions):
        met = simulated(real, kind, seed, number)
        knowledge = met.made.position
        yield number, met, GinWorlds(telling(knowledge) if telling else knowledge, "hand_points")


def _forecasts(position, assumed, move, seed, number, worlds):
    """Twice over: fifths formed on the very worlds they are judged on would spread too far."""
    results = rolled_out(position, assumed, move, seed, 2 * number * worlds, 2 * worlds)
    names = [each.name for each in position.metrics]
    return {
        f"{name}_{use}": mean
        for use, half in (("forecast", results[:worlds]), ("rank", results[worlds:]))
        for name, mean in zip(names, half.mean(axis=0), strict=True)
    }


def moves(real, assumed, kind, seed, positions, worlds, telling=None):
    """The opponent's deadwood, and the points of the move that was made."""
    rows = []
    for number, met, position in _met(real, kind, seed, positions, telling):
        hands = held(position, assumed, seed, number * worlds, worlds)[:, 0]
        rows.append(
            {
                "stage": STAGES[stage_number(met.views[0]["turn"])],
                "deadwood": met.table["deadwood"][1],
                "deadwood_forecast": np.mean([deadwood(hand) for hand in hands]),
                "hand_points": met.end["points"] * {0: 1, 1: -1}.get(met.end["winner"], 0),
                **_forecasts(position, assumed, met.made.move, seed, number, worlds),
            }
        )
    return pd.DataFrame(rows)


def _knock(view, theirs):
    """What a knock by the viewer's ten cards brings against this hand."""
    mine = deadwood(view["hand"])
    left = deadwood(theirs ^ best_layoffs(theirs, *spread(view["hand"], view["pile"])))
    outcome, won = score(view["rules"], mine, left, False)
    return {
        "turn": view["turn"],
        "deadwood": mine,
        "undercut": float(outcome == UNDERCUT),
        "hand_points": won * view["multiplier"] * (-1 if outcome == UNDERCUT else 1),
    }


def knocks(real, assumed, seed, positions, worlds, telling=None):
    """What a knock would bring wherever one is allowed, made or not. Gin is left out."""
    return pd.DataFrame(
        _knock(met.views[0], met.table["hands"][1])
        | _forecasts(position, assumed, KNOCK, seed, number, worlds)
        for number, met, position in _met(real, "knock", seed, positions, telling)
        if met.table["deadwood"][0]
    )


def recorded_knocks(opponents, seed, worlds):
    """The same through whole records, with nobody named, and a match against each opponent."""
    rows = []
    for match, opponent in enumerate(opponents):
        record = match_between(("master", opponent), seed, match)
        judge, made = read_judge(record.rules), list(played_moves(record))
        judges, theirs = judge.by_deal(record, made, 0), {}
        for hand, _, position, move in made:
            if position.decision != DISCARD:
                continue
            kept, knock = position.kept(move), (move[0], 1)
            if position.seat:
                theirs[hand] = kept
            elif hand in theirs and knock in position.moves and deadwood(kept):
                view = alone(position.view)[0]
                view["hand"], view["pile"] = kept, view["pile"] | 1 << move[0]
                asked = GinWorlds(position, "hand_points")
                mix = judges[hand].roll_out(position).mix
                forecasts = _forecasts(asked, mix, knock, seed, len(rows), worlds)
                rows.append(_knock(view, theirs[hand]) | forecasts | {"match": match})
    return pd.DataFrame(rows)


def compared(frame, name, by=None):
    """Forecast and truth, and the standard error of the miss: by a column, or by fifths."""
    if by is None:
        by = pd.qcut(frame[f"{name}_rank"].rank(method="first"), 5, labels=False).rename("fifth")
    both = frame.assign(forecast=frame[f"{name}_forecast"], truth=frame[name])
    groups = both.assign(miss=both["forecast"] - both["truth"]).groupby(by)
    table = groups[["forecast", "truth", "miss"]].mean()
    error = groups["miss"].sem()
    if "match" in frame:  # whose positions are much alike
        apart = groups["miss"].transform(lambda each: each - each.mean())
        error = apart.groupby([by, frame["match"]]).sum().pow(2).groupby(level=0).sum() ** 0.5
        error /= groups.size()
    return table.assign(error=error, positions=groups.size()).rename_axis(name)


def brier_scores(frame):
    """Of the forecast, and of a table by turn and deadwood that has seen these very outcomes."""
    forecast = (frame["undercut_forecast"] + frame["undercut_rank"]) / 2
    table = frame.groupby(["turn", "deadwood"])["undercut"].transform("mean")
    return [float(((each - frame["undercut"]) ** 2).mean()) for each in (forecast, table)]

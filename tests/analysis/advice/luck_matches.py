"""Simulated matches as records, whole or as one player would write them, and their luck."""

from copy import deepcopy

import numpy as np

from analysis.advice.luck import luck_of
from analysis.gin.model.cards import card_set
from analysis.model.record import Record
from analysis.reading.rules import read_rules
from analysis.reading.strategies import read_strategy
from analysis.running.seating import Seating
from analysis.scoring.replay_result import REPLAY
from simcore.gin.melds import in_runs, in_sets

UNSEEN = ["?"] * 10


def seen_by_seat_0(data, showdowns=True):
    """Of Gin. The opponent's cards are seen only after a knock, if then."""
    data = deepcopy(data)
    for hand in data["hands"]:
        hand["cards"][1], last = UNSEEN, hand["moves"][-1]
        for move in hand["moves"]:
            if move["seat"] == 1 and move["draw"] == "stock":
                move["card"] = "?"
        theirs = card_set(hand["final"][1])
        spreads_one_way = not in_sets(theirs) & in_runs(theirs)  # else the discard breaks a tie
        if last["knock"] and last["seat"] == 1 and last["discard"] and spreads_one_way:
            last["discard"] = "?"
        if not (showdowns and last["knock"]):
            hand["final"][1] = UNSEEN
            del hand["deadwood"]
            last.pop("spread", None), last.pop("layoffs", None)
    return data


def figures(game, names, matches, worlds, seed, rules=None, judge=None, told=lambda data: data):
    """Results, luck and the luck's reach, each by match and seat. `names` may go by the match."""
    judging, rows = judge and read_strategy(game, judge), []
    for match in range(matches):
        players = tuple(
            read_strategy(game, each) for each in (names(match) if callable(names) else names)
        )
        seating = Seating(read_rules(game, rules), players)
        data = game[REPLAY].describe(seating.play_logged(seed, match))
        data["players"] = [f"seat {seat}" for seat in range(game.seats)]
        luck = luck_of([("", Record(seating.rules, told(data)))], judging, worlds, seed, 1)
        rows.append([(each.result, each.luck, each.luck_high - each.luck) for each in luck.players])
    return np.moveaxis(rows, -1, 0)


def errors_from_zero(luck):
    return np.abs(luck.mean(axis=0)) / luck.std(axis=0, ddof=1) * len(luck) ** 0.5

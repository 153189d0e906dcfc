"""Advice against strangers with nobody named, beside the same question with their names."""

from dataclasses import replace
from random import Random

import pandas as pd

from analysis.advice.appraisal import Appraisal, Effort, appraise
from analysis.advice.judge import read_judge
from analysis.advice.opponents import Opponents
from analysis.reading.records.recorded_positions import played_moves
from tests.analysis.advice.strangers import match_between, strangers

_LAST_TURNS, _TRUTH = 6, 99


def _asked(game, opponents, seed, number):
    """Every other position comes with its record. Gin's are from a hand's last three turns."""
    record, random = match_between(("master", *opponents), seed, number), Random(f"{seed} {number}")
    moves = list(played_moves(record))
    mine = [each for each in moves if each.position.seat == 0]
    mine = [each for each in mine if len(each.position.choices) > 1]
    deal = random.choice(mine).deal
    own = [each for each in mine if each.deal == deal]
    made = random.choice(own[-_LAST_TURNS:] if game == "gin" else own)
    judge = read_judge(record.rules, seed=seed)
    return made.position, judge.by_deal(record, moves, 0)[deal] if number % 2 else judge


def _trial(game, families, seed, number, truth_worlds):
    opponents = strangers(game, families, number)
    position, judge = _asked(game, opponents, seed, number)
    effort = Effort(200, judge.metric.precision)
    advice = appraise(position, judge, effort)
    best, second, told = (
        advice.best,
        advice.ranked()[0],
        replace(judge, opponents=Opponents(opponents)),
    )
    informed = Appraisal(position, told, effort).finish(())
    truth = informed.rollouts.afresh(_TRUTH)
    truth.extend([best, second, advice.usual, informed.best], truth_worlds)
    gap, true = -advice.gap(second), truth.gap(best, second)
    return {
        "holds": gap.low - true.noise <= true.mean <= gap.high + true.noise,
        "clear": gap.low > 0,
        "wrong": gap.low > 0 and true.mean + true.noise < 0,
        "gain": truth.gap(best, advice.usual).mean,
        "named_gain": truth.gap(informed.best, advice.usual).mean,
    }


def trials(game, families, seed, count, truth_worlds):
    return pd.DataFrame(_trial(game, families, seed, each, truth_worlds) for each in range(count))

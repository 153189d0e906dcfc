"""The review of a deal or a match at the table: luck, losses, and the play with all cards shown."""

import time
from collections.abc import Sequence

import numpy as np

from analysis.advice.card_luck import LUCK
from analysis.advice.rollouts import sample_of
from analysis.model.metric import Metric
from analysis.model.record import Record
from analysis.practice.background import Steps
from analysis.practice.board import Json
from analysis.practice.live_match import LiveMatch
from analysis.practice.losses import Choice, losses, mistakes
from analysis.practice.tutor import SEED, judge_for
from analysis.reading.read_position import ME

_STEPS, _MOST_SECONDS = 25, 3.0


def my_luck(record: Record, from_deal: int = 0) -> Steps[str]:
    """As `luck` finds it, but in fewer worlds where that would keep the player waiting."""
    game = record.rules.game
    chances = game[LUCK](record)
    counted = [at for at, each in enumerate(chances.counted) if each.deal >= from_deal]
    chances.weigh(SEED, 0, 1)  # which compiles, off the clock
    worlds, parts, spent = chances.WORLDS // _STEPS, [], 0.0
    for step in range(_STEPS):
        yield
        started = time.monotonic()
        parts.append(chances.weigh(SEED, step * worlds, worlds)[:, counted, ME].sum(axis=1))
        if (spent := spent + time.monotonic() - started) > _MOST_SECONDS:
            break
    stake = Metric(game.stake, game.stake)
    return stake.column([sample_of(np.concatenate(parts), stake).estimate()], signed=True)[0]


def luck_in(live: LiveMatch, deal: int | None) -> Steps[str]:
    """Of one deal, or of the match. A past that an earlier release made up is no luck."""
    is_made_up = bool(live.opening.answers) and not deal
    return my_luck(live.record if deal is None else live.alone(deal), int(is_made_up))


def review(live: LiveMatch, choices: Sequence[Choice], luck: str) -> Json:
    judge = judge_for(live.rules)
    return {
        "luck": luck,
        "unit": judge.metric.unit,
        **losses(choices, judge),
        "mistakes": [each.to_dict(judge.metric) for each in mistakes(choices)],
        "method": f"Judged by {judge.rollouts.name} on what you could know. "
        "The 95% intervals cover noise and unknown opponents.",
    }


def steps_of(live: LiveMatch, deal: int, choices: Sequence[Choice]) -> list[Json]:
    metric = judge_for(live.rules).metric
    judged = {each.place: each.to_dict(metric) for each in choices}
    return [
        frame._asdict() | {"choice": judged.get(place) if place else None}
        for place, frame in live.retraced(deal)
    ]

"""The kind of decision that costs a player most, and whether it is getting better."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from analysis.model.estimate import Estimate, Sample, one_look
from analysis.model.metric import Metric
from analysis.practice.board import Json
from analysis.practice.losses import Choice
from analysis.practice.notes import TAKEN_BACK, UNAIDED

_FEWEST = 20
"""Decisions of the kind, in all and for each half of a trend."""


def _trend(losses: Sequence[float], metric: Metric) -> str:
    """The later half of the decisions against the earlier, whose luck differs too."""
    if len(losses) < 2 * _FEWEST:
        return "It is too early to say whether you are improving."
    earlier, later = (Sample.of(half, 0.0) for half in np.array_split(np.array(losses), 2))
    gain = earlier.mean - later.mean
    reach = one_look(later.groups) * float(np.hypot(earlier.error, later.error))
    verdicts = {1: "You are improving", 0: "No change is clear yet", -1: "It is getting worse"}
    before, now = metric.column([earlier.estimate(), later.estimate()])
    side = Estimate(gain, gain - reach, gain + reach).side_of(0)
    return f"{verdicts[side]}: {before} in the earlier half of them, and {now} in the later."


def what_to_work_on(choices: Sequence[Choice], metric: Metric) -> Json | None:
    """The choices come oldest first. None while there are too few."""
    by_kind = defaultdict[str, list[float]](list)
    for each in choices:
        if each.aid in (UNAIDED, TAKEN_BACK):
            by_kind[each.judged.kind].append(each.judged.estimate.mean)
    if sum(map(len, by_kind.values())) < _FEWEST:
        return None
    kind = max(by_kind, key=lambda each: sum(by_kind[each]))
    losses = by_kind[kind]
    loss = Sample.of(np.array(losses), metric.precision**2).estimate()
    return {
        "kind": kind,
        "decisions": len(losses),
        "loss": metric.column([loss])[0],
        "is_clear": loss.low > 0,
        "trend": _trend(losses, metric),
    }

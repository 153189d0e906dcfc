"""What `tune` and `train` end with: the result and the start, on cards that no search saw."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from analysis.model.estimate import Critical, Estimate, one_look
from analysis.model.game import Game
from analysis.model.metric import Metric
from analysis.running.plan import Place, Plan
from analysis.running.tally import Tally


class Pairing(NamedTuple):
    """The numbers of the result's score against an opponent, and of the start's."""

    opponent: str
    result: int
    start: int


WHOLE_FIELD = Pairing("the whole field", 0, 1)


def score_pairings(plan: Plan, opponents: Sequence[str]) -> list[Pairing]:
    """Add scores against each name apart, to a `field_plan` of the result and the start."""
    seats, both = plan.game.seats, plan.scores[:2]

    def against(name: str, places: Sequence[Place]) -> int:
        return plan.score(each for at, each in enumerate(places) if opponents[at // seats] == name)

    return [
        Pairing(name, *(against(name, own) for own in both)) for name in dict.fromkeys(opponents)
    ]


class FreshCheck(NamedTuple):
    game: Game
    tally: Tally
    pairings: Sequence[Pairing]
    critical: Critical = one_look

    @property
    def matches(self) -> int:
        return self.tally.counts["matches"]

    @property
    def lines(self) -> list[Pairing]:
        """For a table."""
        return [*self.pairings, *[WHOLE_FIELD] * (len(self.pairings) > 1)]

    def result(self, metric: Metric, pairing: Pairing = WHOLE_FIELD) -> Estimate:
        return self.tally.estimate(metric, pairing.result, self.critical)

    def gain(self, metric: Metric, pairing: Pairing = WHOLE_FIELD) -> Estimate:
        return self.tally.gap(metric, pairing.result, pairing.start, self.critical)

    def ends(self, metric: Metric) -> list[Estimate]:
        """The start's and the result's, for a plot."""
        return [self.tally.estimate(metric, WHOLE_FIELD.start, self.critical), self.result(metric)]

    def figures(self, metric: Metric, pairing: Pairing) -> dict[str, Any]:
        metrics = {each.name: self.result(each, pairing).to_dict() for each in self.game.metrics}
        return {"metrics": metrics, "gain": self.gain(metric, pairing).to_dict()}


def check_figures(check: FreshCheck | None, metric: Metric) -> dict[str, Any]:
    """As JSON, with the same keys for a run that was stopped before its check."""
    if check is None:
        return {"metrics": None, "gain": None, "against": []}
    against = [{"name": each.opponent, **check.figures(metric, each)} for each in check.pairings]
    return check.figures(metric, WHOLE_FIELD) | {"against": against}

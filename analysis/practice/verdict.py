"""An appraisal as the page is told of it."""

from collections.abc import Iterable
from typing import NamedTuple

from analysis.advice.appraisal import Appraisal
from analysis.advice.claims import Claim
from analysis.advice.explanation import claims_against, explain, natural_other
from analysis.blocks import with_symbols
from analysis.model.estimate import NO_GAP, Estimate
from analysis.model.position import Move
from analysis.practice.board import Json

_RIVALS_SHOWN = 3


class Remark(NamedTuple):
    cost: Estimate
    claims: list[Claim]


class Verdict:
    """It keeps its figures, while the appraisal may go on with other moves."""

    def __init__(self, appraisal: Appraisal, moves: Iterable[Move] | None) -> None:
        self._position, self._best = appraisal.position, appraisal.best
        self._metric = appraisal.judge.metric
        ranked = appraisal.ranked(moves and map(self._position.choice_of, moves))
        self._remarks = {
            move: Remark(-appraisal.gap(move), claims_against(appraisal, move)) for move in ranked
        }
        self._weighed = [natural_other(appraisal, ranked)] if ranked else []
        self._why = [each for other in self._weighed for each in explain(appraisal, ranked, other)]

    def _remark(self, move: Move) -> Remark:
        return self._remarks.get(self._position.choice_of(move), Remark(NO_GAP, []))

    def cost(self, move: Move) -> Estimate:
        return self._remark(move).cost

    def on(self, move: Move) -> Json:
        """For the page: this move beside the best."""
        position, (cost, claims) = self._position, self._remark(move)
        return {
            "played": with_symbols(position.label(move)),
            "better": with_symbols(position.label_advice(self._best)),
            "best": [position.label(each) for each in position.choices[self._best]],
            "is_best": position.choice_of(move) == self._best,
            "too_close": cost.low <= 0,
            "cost": self._metric.column([cost])[0],
            "unit": self._metric.unit,
            "why": [with_symbols(each.text) for each in claims],
        }

    def hint(self) -> Json:
        short = [*dict.fromkeys([*self._weighed, *self._remarks])][:_RIVALS_SHOWN]
        rivals = [self.on(move) for move in self._remarks if move in short]
        why = [with_symbols(each.text) for each in self._why]
        return self.on([*self._weighed, self._best][0]) | {"why": why, "rivals": rivals}

"""An appraisal as the page is told of it."""

from collections.abc import Iterable
from typing import NamedTuple

from analysis.advice.appraisal import Appraisal
from analysis.blocks import with_symbols
from analysis.model.estimate import NO_GAP, Estimate
from analysis.model.position import Move
from analysis.practice.board import Json

_RIVALS_SHOWN = 3


class Remark(NamedTuple):
    cost: Estimate
    why: list[str]


class Verdict:
    """It keeps its figures, while the appraisal may go on with other moves."""

    def __init__(self, appraisal: Appraisal, moves: Iterable[Move] | None) -> None:
        self._position, self._best = appraisal.position, appraisal.best
        self._metric = appraisal.judge.metric
        ranked = appraisal.ranked(moves and map(self._position.choice_of, moves))
        self._remarks = {move: Remark(-appraisal.gap(move), appraisal.why(move)) for move in ranked}

    def _remark(self, move: Move) -> Remark:
        return self._remarks.get(self._position.choice_of(move), Remark(NO_GAP, []))

    def cost(self, move: Move) -> Estimate:
        return self._remark(move).cost

    def on(self, move: Move) -> Json:
        """For the page: this move beside the best."""
        position, (cost, why) = self._position, self._remark(move)
        return {
            "played": with_symbols(position.label(move)),
            "better": with_symbols(position.label_choice(self._best)),
            "best": [position.label(each) for each in position.choices[self._best]],
            "is_best": position.choice_of(move) == self._best,
            "too_close": cost.low <= 0,
            "cost": self._metric.column([cost])[0],
            "unit": self._metric.unit,
            "why": list(map(with_symbols, why)),
        }

    def hint(self) -> Json:
        rivals = [self.on(move) for move in list(self._remarks)[:_RIVALS_SHOWN]]
        return (rivals[0] if rivals else self.on(self._best)) | {"rivals": rivals}

"""A player's losses as the tutor judged them, with unaided play kept apart from the rest."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from analysis.advice.claims import Claim
from analysis.advice.judge import Judge
from analysis.advice.judged_moves import Judgement
from analysis.advice.losses import Account, Entry
from analysis.blocks import with_symbols
from analysis.model.estimate import Sample
from analysis.model.metric import Metric
from analysis.practice.board import Json
from analysis.practice.logbook import Logbook
from analysis.practice.notes import HINTED, SEEN_BEFORE, TAKEN_BACK, UNAIDED, Notes, Place
from analysis.practice.tutor import JUDGED

_CLEAR_ERRORS = 3  # among a match's hundred decisions, two would let noise through


class Choice(NamedTuple):
    """The move that was first chosen at a decision."""

    place: Place
    aid: str
    judged: Judgement

    @property
    def is_mistake(self) -> bool:
        cost = self.judged.cost
        is_clear = cost is not None and cost.estimate(lambda _: _CLEAR_ERRORS).low > 0
        return is_clear or (self.aid == TAKEN_BACK and self.judged.estimate.low > 0)

    def to_dict(self, metric: Metric) -> Json:
        judged = self.judged
        return {
            "place": str(self.place),
            "deal": self.place.deal,
            "aid": self.aid,
            "played": with_symbols(judged.played),
            "better": with_symbols(judged.better or ""),
            "is_best": judged.cost is None,
            "too_close": not self.is_mistake,
            "cost": metric.column([judged.estimate])[0],
            "unit": metric.unit,
            "why": list(map(with_symbols, judged.why)),
        }


def _judgement(place: Place, seat: int, kept: Json) -> Judgement:
    cost = Sample(**kept["cost"]) if kept["cost"] else None
    yardsticks = {name: Sample(**each) for name, each in kept["yardsticks"].items()}
    facts: Json = kept | {"cost": cost, "yardsticks": yardsticks}
    facts["claims"] = [Claim("kept", words=each) for each in facts.pop("why")]
    return Judgement(place.deal, place.number, seat, **facts)


def judged_choices(logbook: Logbook, notes: Notes) -> list[Choice]:
    """As far as the tutor has come."""
    kept = logbook.load(notes.name, JUDGED)
    return [
        Choice(place := Place.read(key), aid, _judgement(place, notes.seat, kept[key]))
        for key, (_, aid) in notes.choices.items()
        if key in kept
    ]


def mistakes(choices: Iterable[Choice]) -> list[Choice]:
    """The costliest first."""
    clear = (each for each in choices if each.is_mistake)
    return sorted(clear, key=lambda each: -each.judged.estimate.mean)


def _account(choices: Sequence[Choice], *aids: str) -> Account:
    return Account("", [Entry("", "", each.judged) for each in choices if each.aid in aids])


def _loss(account: Account, metric: Metric) -> Json:
    loss = account.loss_per_decision
    return {"decisions": len(account.entries), "text": metric.column([loss])[0], **loss.to_dict()}


def losses(choices: Sequence[Choice], judge: Judge) -> Json:
    """Per decision, by the help that was given."""
    metric = judge.metric
    by_aid = {aid: _account(choices, aid) for aid in (UNAIDED, HINTED, TAKEN_BACK, SEEN_BEFORE)}
    # The tutor takes the worst moves out of unaided play, so that alone would flatter.
    own = _account(choices, UNAIDED, TAKEN_BACK)
    return {
        "by_aid": {aid: _loss(each, metric) for aid, each in by_aid.items() if each.entries},
        "first_choices": _loss(own, metric),
        "grade": own.grade(judge).words,
        "yardsticks": {name: metric.column([each])[0] for name, each in own.yardsticks.items()},
    }

"""A Rinjonas decision, as advice sees it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any, ClassVar

from analysis.advice.position import Measure, Position
from analysis.display import Block
from analysis.errors import InputError
from analysis.playing.seating import Seating
from analysis.positions.knowledge import Knowledge, Moment, Move
from analysis.rinjonas.advice import worlds
from analysis.rinjonas.advice.columns import move_columns
from analysis.rinjonas.description import card_names, naming
from analysis.rinjonas.positions.situation import SEAT_WORDS, Situation
from simcore.cards import SUITS, members
from simcore.records import Array, alone, blank, layout
from simcore.rinjonas.advice import rollouts
from simcore.rinjonas.advice.splits import Hidden, count_splits
from simcore.rinjonas.advice.worlds import ASIDE
from simcore.rinjonas.pack import TENS
from simcore.rinjonas.rules import LAID_ASIDE, SEATS
from simcore.rinjonas.tricks import may_lay_aside
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, LEAD, View


def _chance(name: str, title: str, spread: float = 0.3) -> Measure:
    return Measure(name, title, spread, chance=True)


# In the order of a rollout's outcome.
_MEASURES = (
    Measure("cents", "cents", 2.0, unit="cents", precision=0.1),
    Measure("win_rate", "wins match", 0.3, chance=True, unit="in matches won", precision=0.005),
    Measure("points", "deal points", 20.0),
    _chance("pays_bower_fine", "pays bower fine"),
    _chance("collects_bower_fine", "gets bower fine"),
    _chance("pays_trickless_fine", "no trick"),
    _chance("collects_trickless_fine", "another has no trick"),
    _chance("dash", "dash"),
    _chance("pay_150", "loses with 150+"),
    _chance("pay_100", "loses with 100-149"),
    _chance("pay_50", "loses with 50-99"),
    _chance("pay_1", "loses with 1-49"),
    _chance("pay_dashes", "loses with dashes or 0"),
)
_LEADING = {
    "cents": [rollouts.CENTS, rollouts.POINTS, rollouts.WIN],
    "win_rate": [rollouts.WIN, rollouts.CENTS, rollouts.POINTS],
}
_ORDERS = {
    metric: [*leading, *range(len(leading), len(_MEASURES))] for metric, leading in _LEADING.items()
}


class RinjonasPosition(Position):
    KINDS: ClassVar[Mapping[str, str]] = {
        "discards": "The two cards that the dealer lays aside.",
        "opening_lead": "The first card of a deal.",
        "lead": "The first card of a later trick.",
        "follow": "The second or third card of a trick.",
    }
    METRICS: ClassVar[Mapping[str, Measure]] = {
        metric: _MEASURES[order[0]] for metric, order in _ORDERS.items()
    }
    HOLDERS: ClassVar[tuple[str, ...]] = (*SEAT_WORDS[1:], "laid aside")

    def __init__(self, knowledge: Knowledge, metric: str) -> None:
        super().__init__(knowledge, metric)
        # A copy, because `search` is given the engine's own view.
        self._known = alone(knowledge.view).view(layout(View))
        self._view, self._hidden = self._known[0], blank(Hidden, 1)
        self._worlds_by_seating: dict[Seating, worlds.Worlds] = {}
        if not count_splits(self._view, self._hidden[0]):
            raise InputError(f"no deal fits this position: {self._situation.contradiction()}")

    @classmethod
    def find(cls, seating: Seating, kind: str, seed: int, number: int) -> Moment:
        return cls.moment(seating, worlds.find(seating, list(cls.KINDS).index(kind), seed, number))

    @staticmethod
    def moment(seating: Seating, found: worlds.Found) -> Moment:
        """The part of a found decision that its seat knows, and the move that it made."""
        view, table, log = found
        deal, played = int(view["deal"]), int(view["played"]).bit_count()
        fines = log["bower_fines"][:deal, 0] + log["trickless_fines"][:deal, 0]
        decision = LAY_ASIDE if not table["aside"] else FOLLOW if view["position"] else LEAD
        view["plays"][played:] = 0  # they are left from playing the match out
        knowledge = Knowledge(
            seating.rules, view, decision, naming(table), True, float(fines.sum())
        )
        if decision == LAY_ASIDE:
            return Moment(deal, 0, knowledge, (int(log["aside"][deal]),))
        return Moment(deal, 1 + played, knowledge, (int(log["plays"][deal, played]),))

    @cached_property
    def _situation(self) -> Situation:
        return Situation(self.knowledge, self._view)

    def _worlds(self, seating: Seating) -> worlds.Worlds:
        if seating not in self._worlds_by_seating:
            turned = self.knowledge.names.get(int(self._view["turned"]))
            trumps = SUITS.index(turned[1]) if turned else 0
            made = worlds.Worlds(seating, self._known, self._hidden, trumps)
            self._worlds_by_seating[seating] = made
        return self._worlds_by_seating[seating]

    @cached_property
    def moves(self) -> Sequence[Move]:
        cards = members(self._view["legal"])[::-1]
        if self.knowledge.decision != LAY_ASIDE:
            return [(card,) for card in cards]
        rules, hand = self._view["rules"], self._view["hand"]
        pairs = (1 << one | 1 << other for one, other in combinations(cards, LAID_ASIDE))
        return [(pair,) for pair in pairs if pair & ~TENS or may_lay_aside(rules, hand, pair)]

    @property
    def measures(self) -> Sequence[Measure]:
        return [_MEASURES[place] for place in _ORDERS[self.metric]]

    def usual(self, seating: Seating, seed: int) -> Move:
        return (self._worlds(seating).usual(seed),)

    def roll_out(
        self, seating: Seating, moves: Sequence[Move], seed: int, first: int, count: int
    ) -> Array:
        outcomes = self._worlds(seating).roll_out([move[0] for move in moves], seed, first, count)
        outcomes[..., rollouts.CENTS] += self.knowledge.banked
        return outcomes[..., _ORDERS[self.metric]]

    def holdings(self, seating: Seating, seed: int, first: int, count: int) -> Array:
        seat = int(self._view["seat"])
        holders = [(seat + 1) % SEATS, (seat - 1) % SEATS, ASIDE]
        # A dealer's own discards are not hidden.
        return self._worlds(seating).draw(seed, first, count)[:, holders] & ~self._view["aside"]

    def _cards(self, move: Move) -> int:
        return move[0] if self.knowledge.decision == LAY_ASIDE else 1 << move[0]

    def label(self, move: Move) -> str:
        verb = {LAY_ASIDE: "lay aside", LEAD: "lead", FOLLOW: "play"}[self.knowledge.decision]
        return " ".join([verb, *self.facts(move)["cards"]])

    def facts(self, move: Move) -> dict[str, Any]:
        return {"cards": card_names(self._cards(move), self._situation.names)}

    def columns(self, move: Move) -> dict[str, Any]:
        return move_columns(self._situation, self._cards(move))

    def to_dict(self) -> dict[str, Any]:
        return self._situation.to_dict()

    def blocks(self) -> Iterator[Block]:
        return self._situation.blocks()

"""What may be claimed for one Rinjonas move over another: points, a fine, or how the match ends."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from analysis.advice.claims import Case, Claim, Contrast, Factor, Line, chance_of, mean_of
from analysis.model.estimate import Estimate
from analysis.model.metric import WIN_RATE
from analysis.model.position import Move
from analysis.rinjonas.advice.certainties import takes_trick
from analysis.rinjonas.model.cards import SUIT_WORDS, card_names
from analysis.rinjonas.model.position import WHO, RinjonasPosition
from simcore.cards import FULL_LANE, LANE, members
from simcore.records import Array
from simcore.rinjonas import pack
from simcore.rinjonas.advice.rollouts import STEPS
from simcore.rinjonas.pack import TRUMPS, same_suit, total_points
from simcore.rinjonas.rules import LAST_TRICK_POINTS, PLAYS, SEATS, TRICKS
from simcore.rinjonas.tricks import beating
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE, LEAD, unseen

_POINTS, _LIKELIER = "points", 0.1
_SUITS = [FULL_LANE << LANE * lane for lane in range(pack.PLAIN_SUITS + 1)]


class Tricks(NamedTuple):
    """Of one line, by world and trick."""

    winning: Array
    points: Array
    takers: Array
    """Places in WHO."""

    @classmethod
    def of(cls, at: RinjonasPosition, line: Line) -> "Tricks":
        cards = line.trail[:, :PLAYS].reshape(-1, TRICKS, SEATS)
        suits = cards // LANE
        contending = np.where((suits == suits[..., :1]) | (suits == pack.TRUMP_LANE), cards, -1)
        points = pack.POINTS[cards % LANE].sum(axis=-1)
        points[:, -1] += LAST_TRICK_POINTS
        takers = (at.dealer + 1 + contending.argmax(axis=-1).cumsum(axis=1)) % SEATS
        return cls(contending.max(axis=-1), points, takers)

    def won_by(self, cards: int) -> Array:
        return np.isin(self.winning, members(cards))

    def taken_by(self, cards: int) -> Array:
        """The points, by world."""
        return (self.points * self.won_by(cards)).sum(axis=1)


class Takings(NamedTuple):
    """What some of my cards take in one line."""

    tricks: Tricks
    cards: int
    certain: float | None = None
    """Whether they win a trick, if that is sure."""

    @property
    def chance(self) -> Estimate:
        return chance_of(self.tricks.won_by(self.cards).max(axis=1), self.certain)

    @property
    def points(self) -> Array:
        return self.tricks.taken_by(self.cards)


def _compared(
    at: RinjonasPosition, kind: str, own: Takings, other: Takings, **names: str
) -> Factor:
    """By how often a card wins, where that is what differs, and otherwise by the points."""
    cards = {"cards": card_names(own.cards, at.names), "other": card_names(other.cards, at.names)}
    gains, chance, other_chance = own.points - other.points, own.chance, other.chance
    figures = {"points": mean_of(own.points), "other_points": mean_of(other.points)}
    kind = "spent" if kind == "kept" and gains.mean() < 0 else kind
    if kind == "trick" and at.view["position"] == SEATS - 1:
        figures = {name: Estimate.exactly(each.mean) for name, each in figures.items()}
    is_likelier = (chance.mean - other_chance.mean) * np.sign(gains.mean()) > _LIKELIER
    if is_likelier and own.cards.bit_count() == other.cards.bit_count() == 1:
        kind, figures = f"{kind}_won", figures | {"chance": chance, "other_chance": other_chance}
    elif kind == "trick" and own.certain == other.certain == 1:
        kind = f"{kind}_sure"
    said = {name: [each] for name, each in names.items() if each}
    return Factor(Claim(kind, cards, figures, said), gains, _POINTS)


def _suit(at: RinjonasPosition, cards: int) -> str:
    return "trumps" if cards & TRUMPS else SUIT_WORDS[at.text(cards)[1]]


def _voids(at: RinjonasPosition, move: Move) -> list[str]:
    """The plain suits that it empties."""
    held = (each & int(at.view["hand"]) for each in _SUITS[:-1])
    return [_suit(at, each) for each in held if each and not each & ~at.cards(move)]


def _means(at: RinjonasPosition, c: Contrast, suit: int) -> dict[str, str]:
    """How the move, and not the other, helps my other cards of a suit."""
    card, other = at.cards(c.own.move), at.cards(c.other.move)
    if suit & TRUMPS:
        voids = [each for each in _voids(at, c.own.move) if each not in _voids(at, c.other.move)]
        return {"void": " and ".join(voids)}
    draws = (
        at.decision == LEAD and card & TRUMPS and not other & TRUMPS and unseen(at.view) & TRUMPS
    )
    return {"draws": "trumps" if draws else ""}


def _sure_later(at: RinjonasPosition, cards: int) -> float | None:
    """A trump above all the unseen ones wins whichever later trick it falls to."""
    is_top = cards.bit_count() == 1 and cards & TRUMPS and cards > unseen(at.view) & TRUMPS
    return 1.0 if is_top else None


def _of_the_points(at: RinjonasPosition, c: Contrast) -> Iterator[Factor]:
    """All that I take from here on, by the card that takes it."""
    own, other = Tricks.of(at, c.own), Tricks.of(at, c.other)
    mine, theirs = at.cards(c.own.move), at.cards(c.other.move)
    if at.decision == LAY_ASIDE:
        figures = {"banked": total_points(mine), "other_banked": total_points(theirs)}
        yield Factor(
            Claim("banked", {}, figures), figures["banked"] - figures["other_banked"], _POINTS
        )
    else:
        now = (
            Takings(tricks, at.cards(move), takes_trick(at, move[0]))
            for tricks, move in ((own, c.own.move), (other, c.other.move))
        )
        yield _compared(at, "trick", *now)
    kept = (
        Takings(tricks, cards, _sure_later(at, cards))
        for tricks, cards in ((own, theirs & ~mine), (other, mine & ~theirs))
    )
    yield _compared(at, "kept", *kept)
    for cards in filter(None, (suit & int(at.view["hand"]) & ~(mine | theirs) for suit in _SUITS)):
        one, two = Takings(own, cards), Takings(other, cards)
        helps = (one.points - two.points).mean() > 0
        yield _compared(at, "rest", one, two, **_means(at, c, cards) if helps else {})
    yield from _of_the_others(at, own, other)


def _of_the_others(at: RinjonasPosition, *lines: Tricks) -> Iterator[Factor]:
    """It can matter which of them gets the points that I do not."""
    own, other = ([(e.points * (e.takers == n)).sum(axis=1) for n in range(SEATS)] for e in lines)
    totals = np.add(at.by_player("totals"), at.by_player("points"))
    for place, third in ((1, 2), (2, 1)):
        fewer, thirds_fewer = other[place] - own[place], other[third] - own[third]
        if fewer.mean() > 0 > thirds_fewer.mean():
            leads = {"leads": 1} if totals[place] > max(totals[0], totals[third]) else {}
            figures = {"points": mean_of(own[place]), "other_points": mean_of(other[place])}
            claim = Claim("starved", {}, {**figures, **leads}, {"player": [WHO[place]]})
            yield Factor(claim, fewer - thirds_fewer)


def _of_the_fines(at: RinjonasPosition, c: Contrast) -> Iterator[Factor]:
    bower, trickless = (int(at.view["rules"][each]) for each in ("bower_fine", "trickless_fine"))
    for metric, cents in (
        ("pays_bower_fine", -bower),
        ("collects_bower_fine", bower),
        ("pays_trickless_fine", -(SEATS - 1) * trickless),
        ("collects_trickless_fine", trickless),
    ):
        price = abs(cents) * (c.metric.name != WIN_RATE)
        yield c.event(metric, np.sign(cents), cents=abs(cents))._replace(prices=(price, price))


def case(at: RinjonasPosition, c: Contrast) -> Case:
    causes = [*_of_the_points(at, c), *_of_the_fines(at, c), c.event("dash", -1)]
    steps = (c.event(step, -1, cents=int(at.view["rules"][step])) for step in STEPS[1:])
    return Case(causes, [c.event(WIN_RATE), *steps])


def wins_so_far(at: RinjonasPosition, move: Move) -> bool | None:
    return bool(beating(at.cards(move), at.view["best"])) if at.decision == FOLLOW else None


def traits(at: RinjonasPosition, move: Move) -> Iterator[str]:
    cards, hand = at.cards(move), int(at.view["hand"])
    if at.decision == FOLLOW:
        yield "beats the table" if wins_so_far(at, move) else "stays under the table's best card"
    if at.decision == LAY_ASIDE:
        yield from (f"lays aside {each}" for each in card_names(cards, at.names))
        yield from ["empties a suit"] * bool(_voids(at, move))
    elif cards & TRUMPS:
        yield "is a trump"
    elif hand & same_suit(move[0]) != cards:
        yield f"is in {_suit(at, cards)}"
    if not cards & TRUMPS and hand & TRUMPS:
        yield "keeps your trumps"
    for group, words in ((pack.BOWERS, "bowers"), (pack.ACES | pack.TENS, "aces and tens")):
        yield from [f"keeps your {words}"] * bool(hand & group and not cards & group)
    if not total_points(cards) and at.decision != LAY_ASIDE:
        yield "puts no points at risk"

"""What may be claimed for one Gin move over another."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from analysis.advice.claims import Case, Claim, Contrast, Factor, Line, chance_of, mean_of
from analysis.gin.model.cards import best_melds, card_names
from analysis.gin.model.position import GinPosition
from analysis.model.position import Move
from simcore.bits import NO_CARD
from simcore.cards import NAMES, as_set, members
from simcore.gin.melds import deadwood, deadwood_after_draw, melding_cards, value
from simcore.gin.rules import DEAD_STOCK, SEATS
from simcore.gin.view import DISCARD, TAKE, off_the_board, unseen
from simcore.records import Array

_DEADWOOD_IN_A_SPREAD = 20  # a point is worth at most this part of a rollout's typical spread
_SMALL_CUT = 5
_ENDINGS = {"hand_won": 1, "gin": 1, "undercutting": 1, "undercut": -1, "their_gin": -1}
# Places in a trail, which has the card drawn and the card thrown in each turn from this one.
_FIRST_DRAW, _THEIR_DRAW, _MY_LATER_DRAWS = 0, 2, slice(4, None, 4)


@lru_cache(64)
def _melding(ten: int) -> int:
    """The cards that would cost these nothing to hold, since they meld."""
    now = deadwood(ten)
    return as_set(each for each in members(melding_cards(ten)) if deadwood(ten | 1 << each) <= now)


def _live(at: GinPosition, ten: int) -> tuple[int, int]:
    """The unseen cards that would meld and those that would give gin, if I am to draw again."""
    if at["stock"] < DEAD_STOCK + SEATS:
        return 0, 0
    near = members(melding_cards(ten) & unseen(at.view))
    gins = as_set(each for each in near if not deadwood_after_draw(ten, each))
    return _melding(ten) & unseen(at.view), gins


def _came(cards: int, drawn: Array) -> Array:
    return np.isin(drawn, members(cards)).reshape(len(drawn), -1).sum(axis=1)


def _joins(ten: int, drawn: int, card: str) -> bool:
    """Whether a draw lies in one meld with this card."""
    return any({card, NAMES[drawn]} <= {*meld} for meld in best_melds(ten | 1 << drawn, 0)[0])


def _draws(at: GinPosition, line: Line, ten: int, others: int, sign: int) -> Iterator[Factor]:
    """Those that these ten cards have, and the others lack."""
    (draws, gins), (other_draws, other_gins) = _live(at, ten), _live(at, others)
    kept, later = card_names(ten & ~others), line.trail[:, _MY_LATER_DRAWS]
    draws &= ~other_draws & ~gins
    # Keeping a card can also free others to meld, and then it is not the one that melds.
    is_its_own = all(_joins(ten, each, kept[0]) for each in members(draws))
    for kind, cards in (
        ("gin_draws", gins & ~other_gins),
        ("draws" if is_its_own else "freed_draws", draws),
    ):
        if cards:
            claim = Claim(kind + "_lost" * (sign < 0), {"card": kept, "draws": card_names(cards)})
            yield Factor(claim, sign * _came(cards, later))


def _of_two_discards(at: GinPosition, c: Contrast) -> Iterator[Factor]:
    card, other = at.card(c.own.move), at.card(c.other.move)
    kept, others = at.kept(c.own.move), at.kept(c.other.move)
    yield from _draws(at, c.own, kept, others, 1)
    yield from _draws(at, c.other, others, kept, -1)
    needing, dead = _melding(others) & ~_melding(kept) & ~at.hand, {"card": [NAMES[card]]}
    gone = {"gone": card_names(needing)} if needing and not needing & unseen(at.view) else {}
    taken, other_taken = c.own.trail[:, _THEIR_DRAW] == card, c.other.trail[:, _THEIR_DRAW] == other
    chances = {"chance": chance_of(taken), "other_chance": chance_of(other_taken)}
    is_safer = chances["chance"].high < chances["other_chance"].low
    cards = dead | {"other": [NAMES[other]]} | (gone if is_safer else {})
    yield Factor(Claim("taken", cards, chances), 1.0 * other_taken - taken)
    figures = {"deadwood": deadwood(kept), "other_deadwood": deadwood(others)}
    less = figures["other_deadwood"] - figures["deadwood"]
    melds = [each for each in best_melds(kept, at["pile"])[0] if NAMES[other] in each]
    if melds and less > 0:
        yield Factor(Claim("deadwood", {"meld": melds[0]}, figures), 1.0)
    elif gone and less >= 0 and not is_safer:
        yield Factor(Claim("dead_card", dead | gone, figures), 1.0)
    else:
        most = c.metric.spread / _DEADWOOD_IN_A_SPREAD
        yield Factor(Claim("deadwood", {}, figures), less, prices=(0, most))


def _of_waiting(at: GinPosition, knock: Line, wait: Line) -> Iterator[tuple[Claim, Array]]:
    """Each with what playing on gains by it."""
    now, later = knock.results, wait.results
    dying = {"stock": at["stock"]} if at.lets_die(wait.move) else {}
    yield (
        Claim("knock_undercut", {}, {"chance": knock.chance("undercut"), **dying}),
        now["undercut"],
    )
    outs = {"draws": card_names(gins)} if (gins := _live(at, at.kept(wait.move))[1]) else {}
    yield Claim("later_gin", outs, {"chance": wait.chance("gin")}), later["gin"]
    undercutting = {"chance": wait.chance("undercutting")}
    yield Claim("later_undercutting", {}, undercutting), later["undercutting"]
    threat = {"shutout": 1} if off_the_board(at.view, at.seat) else {}
    wins = {"chance": knock.chance("hand_won"), "other_chance": wait.chance("hand_won")}
    # Where a knock would have lost too, playing on has cost nothing.
    if wins["chance"].low > wins["other_chance"].mean:
        yield Claim("knock_wins", {}, {**wins, **threat}), (later["hand_won"] - 1) * now["hand_won"]
    else:
        lost = later["hand_points"] < 0
        yield Claim("later_loss", {}, {"chance": chance_of(lost)}), -now["hand_won"] * lost
    both = (now["hand_won"] > 0) & (later["hand_won"] > later["gin"] + later["undercutting"])
    if both.any():
        points, later_points = now["hand_points"], later["hand_points"]
        scores = {"points": mean_of(points[both]), "other_points": mean_of(later_points[both])}
        yield Claim("knock_scores", {}, scores), both * (later_points - points)


def _of_a_knock(at: GinPosition, c: Contrast) -> Iterator[Factor]:
    is_waiting = at.knocks(c.other.move)
    if at.knocks(c.own.move) and is_waiting:
        own, other = (deadwood(at.kept(each.move)) for each in (c.own, c.other))
        yield Factor(Claim("deadwood", {}, {"deadwood": own, "other_deadwood": other}), other - own)
        yield c.event("undercut", -1)
        return
    knock, wait = (c.other, c.own) if is_waiting else (c.own, c.other)
    for claim, gains in _of_waiting(at, knock, wait):
        yield Factor(claim, gains if is_waiting else -gains)


def _of_the_upcard(at: GinPosition, take: Line, leave: Line) -> Iterator[Factor]:
    """With what taking it gains."""
    card, hand, (thrown, knocks) = at["upcard"], at.hand, take.then or ()
    kept, cards = hand ^ 1 << card ^ 1 << thrown, {"upcard": [NAMES[card]]}
    before, after = deadwood(hand), deadwood(kept)
    melds = [each for each in best_melds(kept, at["pile"])[0] if NAMES[card] in each]
    if melds or after < before:
        told = cards | {"discard": [NAMES[thrown]]} | ({"meld": melds[0]} if melds else {})
        figures = {"before": before, "after": after} | ({"knock": 1} if knocks else {})
        yield Factor(Claim("upcard", told, figures), 1.0)
    cut = before - deadwood_after_draw(hand, card)
    if not melding_cards(hand) >> card & 1 and cut <= _SMALL_CUT:
        yield Factor(Claim("idle_upcard", cards, {"cut": max(cut, 0)}), -1.0)
    if not knocks and (added := _live(at, kept)[0] & ~_melding(hand)):
        claim = Claim("upcard_draws", cards | {"draws": card_names(added)})
        yield Factor(claim, _came(added, take.trail[:, _MY_LATER_DRAWS]))
    if at.is_first_offer:
        if at.seat != at["dealer"]:
            theirs = leave.trail[:, _FIRST_DRAW] == card
            yield Factor(Claim("upcard_left", cards, {"chance": chance_of(theirs)}), 1.0 * theirs)
    elif draws := _melding(hand) & unseen(at.view):
        claim = Claim(
            "stock", {"draws": card_names(draws)}, {"unseen": unseen(at.view).bit_count()}
        )
        yield Factor(claim, -_came(draws, leave.trail[:, _FIRST_DRAW]))


def _of_a_draw(at: GinPosition, c: Contrast) -> Iterator[Factor]:
    sign, lines = (1, (c.own, c.other)) if c.own.move[0] else (-1, (c.other, c.own))
    for each in _of_the_upcard(at, *lines) if at["upcard"] != NO_CARD else ():
        yield each._replace(gains=sign * each.gains)


def _gin(at: GinPosition, c: Contrast) -> Claim | None:
    move, other, cards = c.own.move, c.other.move, {}
    if (gin := at.sequel(move)) and (later := at.after(move)):
        at, move, cards = later, gin, {"upcard": [NAMES[at["upcard"]]]}
    if not at.knocks(move) or deadwood(at.kept(move)):
        return None
    figures = {"bonus": at.gin_bonus(move)}
    if not cards and at.knocks(other) and not deadwood(at.kept(other)):
        figures["other_bonus"] = at.gin_bonus(other)
    return Claim("gin_now", cards, figures)


def case(at: GinPosition, c: Contrast) -> Case:
    is_knock = at.knocks(c.own.move) or at.knocks(c.other.move)
    causes = _of_a_draw if at.decision == TAKE else _of_a_knock if is_knock else _of_two_discards
    effects = [] if is_knock else [c.event(*each) for each in _ENDINGS.items()]
    if at.knocks(c.own.move) and at.knocks(c.other.move):
        own, other = (mean_of(each.results["hand_points"]) for each in (c.own, c.other))
        points = Claim("hand_points", {}, {"points": own, "other_points": other})
        effects = [Factor(points, c.more("hand_points"))]
    return Case([*causes(at, c)], effects, _gin(at, c))


def traits(at: GinPosition, move: Move) -> Iterator[str]:
    if at.decision != DISCARD or at.melds_all(move):
        return
    card, kept = at.card(move), at.kept(move)
    if at.kind == "knock":
        yield "knocks" if at.knocks(move) else "plays on"
        yield f"throws {NAMES[card]}"
    if deadwood(kept) == deadwood(at.hand) - value(card):
        yield "breaks no meld"
    others = (at.hand ^ 1 << each for each in members(at["legal"]))
    if deadwood(kept) == min(map(deadwood, others)):
        yield "leaves the least deadwood"
    if (draws := _live(at, kept)[0]) and not _live(at, at.hand)[0] & ~draws:
        yield "keeps all your draws to a meld"
    yield from (f"throws a card of {least} or more" for least in range(value(card), 4, -1))

"""What a Rinjonas move brings for sure, wherever the cards lie and however anyone plays."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import factorial
from typing import Any

import numpy as np

from analysis.model.metric import WIN_RATE
from analysis.model.position import Move
from analysis.rinjonas.model.position import RinjonasPosition
from simcore.cards import as_set, members
from simcore.records import blank
from simcore.rinjonas.advice.rollouts import CENTS, STEPS, find_extremes
from simcore.rinjonas.advice.splits import hand_size
from simcore.rinjonas.pack import BOWERS, LEFT_BOWER, RIGHT_BOWER
from simcore.rinjonas.rows import MatchRow
from simcore.rinjonas.rules import DEAL_POINTS, DEALS, SEATS
from simcore.rinjonas.table import Table
from simcore.rinjonas.tricks import beating, legal_cards, may_lay_aside
from simcore.rinjonas.view import View, unseen

_TRICKS_ENUMERATED = 3
OF_THE_MATCH = ("cents", WIN_RATE, *STEPS)


def is_ending(at: RinjonasPosition) -> bool:
    """Whether so few cards are left that all their placings can be listed."""
    return int(at.view["hand"]).bit_count() <= _TRICKS_ENUMERATED


def possible_worlds(at: RinjonasPosition) -> Iterator[list[int]]:
    view, (_, after, before) = at.view, at.seats
    hidden, turned = members(unseen(view)), 1 << int(view["turned"])
    for one in combinations(hidden, hand_size(view, after)):
        rest = [card for card in hidden if card not in one]
        for other in combinations(rest, hand_size(view, before)):
            hands = {at.seat: int(view["hand"]), after: as_set(one), before: as_set(other)}
            aside = int(view["aside"]) or as_set(rest) ^ hands[before]
            barred = {
                each: int(view["voids"][each]) | turned * (each != view["dealer"])
                for each in (after, before)
            }
            if may_lay_aside(view["rules"], aside, aside) and not any(
                hands[each] & barred[each] for each in barred
            ):
                yield [*(hands[seat] for seat in range(SEATS)), aside]


def _by_enumeration(
    at: RinjonasPosition, table: Any, card: int, names: Sequence[str]
) -> dict[str, float]:
    tables, outcomes = blank(Table, 2), np.zeros((3, len(names)))
    tables[0], outcomes[0], outcomes[1] = table, np.inf, -np.inf
    ways = factorial(int(at.view["hand"]).bit_count()) ** SEATS
    worlds = np.array(list(possible_worlds(at)), np.int64)
    find_extremes(tables, blank(View, SEATS), worlds, card, ways, blank(MatchRow, 1), outcomes)
    outcomes[:, CENTS] += at.banked
    is_last_deal = at.view["deal"] == DEALS - 1
    return {
        name: float(least)
        for name, least, most in zip(names, outcomes[0], outcomes[1], strict=True)
        if least == most and (is_last_deal or name not in OF_THE_MATCH)
    }


def _by_counting(at: RinjonasPosition) -> Iterator[tuple[str, float]]:
    view, tricks = at.view, at.by_player("tricks")
    mine, *others = (view["totals"] + view["points"])[at.seats].tolist()
    at_stake = (DEALS - view["deal"]) * DEAL_POINTS - sum(at.by_player("points"))
    if mine > max(others) + at_stake:
        yield from ((WIN_RATE, 1.0), *((step, 0.0) for step in STEPS))
    if mine + at_stake < max(others):
        yield WIN_RATE, 0.0
    if tricks[0]:
        yield "pays_trickless_fine", 0.0
    if all(tricks[1:]):
        yield "collects_trickless_fine", 0.0
    ever_held = int(view["hand"]) | as_set(at.own_plays)
    if ever_held & BOWERS != 1 << LEFT_BOWER:
        yield "pays_bower_fine", 0.0
    if ever_held & BOWERS != 1 << RIGHT_BOWER:
        yield "collects_bower_fine", 0.0


def takes_trick(at: RinjonasPosition, card: int) -> float | None:
    """1 if the card is sure to take this trick, 0 if it is sure not to, and else None."""
    view = at.view
    if view["position"] and not beating(1 << card, view["best"]):
        return 0.0
    led, later = view["led"] if view["position"] else card, at.seats[1 : SEATS - view["position"]]
    if not any(beating(unseen(view) & ~int(view["voids"][seat]), card) for seat in later):
        return 1.0
    if not is_ending(at):
        return None
    answers = {(*(legal_cards(each[seat], led) for seat in later),) for each in possible_worlds(at)}
    if not any(beating(legal, card) for each in answers for legal in each):
        return 1.0
    is_doomed = all(any(beating(legal, card) == legal for legal in each) for each in answers)
    return 0.0 if is_doomed else None


def certain_figures(
    at: RinjonasPosition, table: Any, move: Move, names: Sequence[str]
) -> dict[str, float]:
    """`names` are those of a rollout's outcome."""
    figures = dict(_by_counting(at))
    if is_ending(at):
        figures |= _by_enumeration(at, table, move[0], names)
    return figures

"""A noted value is never taken for that of another position."""

import numba
import pytest

from analysis import gin
from analysis.running.seating import Seating
from simcore.gin.strategies.learned import expert, master
from simcore.gin.strategies.learned.master_features import key_of_turn
from simcore.gin.strategies.learned.notes import turn_key
from simcore.gin.view import DISCARD, View
from simcore.records import blank


@numba.njit
def by_expert(view, hand):
    facts = expert._facts(view)
    return turn_key(view, hand, facts), expert.weigh(view, facts, hand, hand)


@numba.njit
def by_master(view, hand):
    return key_of_turn(view, hand), master.weigh(view, hand, hand)


def views_at_discards(name):
    seating = Seating(gin.rules("oklahoma"), (gin.strategy(name),) * 2)
    for step in (seating.play_moves(1, 0, 1)["decision"] == DISCARD).nonzero()[0].tolist():
        met = blank(View, 1)
        seating.play_moves(1, 0, 1, step, met)
        yield met


@pytest.mark.parametrize(("name", "weighed"), [("expert", by_expert), ("master", by_master)])
def test_whatever_changes_a_value_changes_the_key(name, weighed):
    views, mattered = list(views_at_discards(name)), set()
    for view, other in zip(views, reversed(views), strict=True):
        hand = int(view["hand"][0])
        key, values = weighed(view[0], hand)
        for field in set(view.dtype.names) - {"hand", "settings"}:
            changed = view.copy()
            changed[field] = other[field]
            changed_key, changed_values = weighed(changed[0], hand)
            if changed_values != values:
                assert changed_key != key, field
                mattered.add(field)
    assert {"stock", "pile", "their_known", "their_discards", "sheet", "threw"} <= mattered

"""Gin positions: their moves, their worlds, and the finding of them."""

from dataclasses import replace

import numpy as np
import pytest

from analysis import gin
from analysis.errors import InputError, StrategyError
from analysis.gin.advice.opponent_models import sampler_for
from analysis.gin.advice.traits import knocking_habit
from analysis.gin.advice.worlds import GinWorlds
from analysis.output.text import as_text
from simcore.cards import DECK, NAMES, as_set
from simcore.gin.advice.hands import weigh_cards
from simcore.gin.advice.worlds import deal_world
from simcore.gin.stepper import sit_down
from simcore.gin.table import Table
from simcore.gin.view import View
from simcore.records import alone, blank
from tests.analysis.advice.simulated import simulated
from tests.analysis.gin.advice.forecasts import forgetful, seated
from tests.referee import gin as referee

EXPERTS = seated()
KINDS = list(GinWorlds.KINDS)
SETS = ("hand", "my_known", "my_discards", "their_known", "their_discards", "their_passes")


def found(kind, number, metric="hand_points"):
    return GinWorlds(simulated(EXPERTS, kind, 1, number).made.position, metric)


def world(knowledge, key, their_hand=None):
    seen, table, views = alone(knowledge.view), blank(Table, 1)[0], blank(View, 2)
    sampler = sampler_for(EXPERTS.rules, seen, EXPERTS.players[1])[0]
    if their_hand is not None:
        sampler["evidence"]["known"] = their_hand
        sampler["evidence"]["unseen"] &= ~their_hand
    weigh_cards(sampler)
    sit_down(table, views, seen[0], knowledge.decision, blank(View, 2))
    deal_world(table, views, sampler, key)
    return table, views


@pytest.mark.parametrize("kind", KINDS)
def test_given_the_true_hand_a_world_shows_each_seat_what_the_engine_did(kind):
    for number in range(150):
        met = simulated(EXPERTS, kind, 2, number)
        table, views = world(met.made.position, number, met.table["hands"][1])
        turns = met.table["turns"]
        for field in ("hands", "pile", "upcard", "stock", "turns", "dealer", "phase", "sheet"):
            assert np.all(table[field] == met.table[field]), field
        for view, true in zip(views, met.views, strict=True):
            for field in (*SETS, "seat", "turn", "turns", "stock", "deadwood"):
                assert view[field] == true[field], (number, field)
            assert list(view["threw"][:turns]) == list(true["threw"][:turns])
        assert list(views[0]["drew"][:turns]) == list(met.views[0]["drew"][:turns])
        my_turns = slice(turns % 2, turns, 2)
        assert list(views[1]["drew"][my_turns]) == list(met.views[1]["drew"][my_turns])


@pytest.mark.parametrize("kind", KINDS)
def test_a_partial_view_gets_whole_worlds(kind):
    for number in range(150):
        knowledge = forgetful(found(kind, number).position)
        table, views = world(knowledge, number)
        turns, stock = table["turns"], as_set(table["deck"][-table["stock"] :])
        assert sum(map(int, (*table["hands"], table["pile"], stock))) == DECK
        assert (stock.bit_count(), int(views[1]["hand"]).bit_count()) == (table["stock"], 10)
        assert knowledge.view["their_known"] & ~views[1]["hand"] == 0
        for seat, view in enumerate(views):
            own_turns = slice((turns + seat) % 2, turns, 2)
            assert {*view["threw"][:turns], *view["drew"][own_turns]} <= set(NAMES)
            assert as_set(view["threw"][own_turns]) & ~view["my_discards"] == 0
            assert view["their_discards"] == views[1 - seat]["my_discards"]


def test_the_moves_are_those_that_the_referee_allows():
    for number in range(100):
        asked = found("discard", number)
        told = asked.position.to_dict()["position"]
        left = referee.discards(told["cards"], told["taken"])
        legal = [(card, False) for card in left] + [(c, True) for c in left if left[c] <= 9]
        facts = map(asked.position.facts, asked.position.moves)
        assert sorted((each["cards"][0], each["knock"]) for each in facts) == sorted(legal)


@pytest.mark.parametrize("kind", KINDS)
def test_the_usual_move_is_the_one_that_was_played(kind):
    for number in range(100):
        moment = simulated(EXPERTS, kind, 3, number).made
        asked = GinWorlds(moment.position, "hand_points")
        assert asked.usual(EXPERTS, 0) == moment.move
        assert moment.move in asked.position.moves
        assert (
            len(set(map(asked.position.label, asked.position.moves)))
            == len(asked.position.moves)
            > 1
        )


@pytest.mark.parametrize("metric", GinWorlds.METRICS)
def test_a_world_depends_on_neither_its_neighbours_nor_the_other_moves(metric):
    asked = found("discard", 5, metric)
    whole = asked.roll_out(EXPERTS, asked.position.moves, 7, 0, 30)
    assert whole.shape == (30, len(asked.position.moves), len(asked.metrics) + 3)  # trail, luck
    assert asked.metrics[0].name == metric
    part = asked.roll_out(EXPERTS, asked.position.moves[::-2], 7, 11, 9)
    assert np.array_equal(part, whole[11:20, ::-2])
    assert not np.array_equal(whole, asked.roll_out(EXPERTS, asked.position.moves, 8, 0, 30))


def test_holdings_are_the_hands_that_rollouts_meet():
    asked = next(each for n in range(99) if (each := found("knock", n)).columns((1,))["deadwood"])
    told, points = (
        asked.position.to_dict()["position"],
        asked.roll_out(EXPERTS, [(1,)], 4, 3, 40)[:, 0, 0],
    )
    for (hand,), scored in zip(asked.holdings(EXPERTS, 4, 3, 40), points, strict=True):
        assert (
            referee.showdown(told["cards"], gin.card_names(hand), None, told["pile"])[1] == scored
        )


def test_a_hand_alone_faces_uniformly_random_cards():
    number = next(
        n for n in range(99) if not found("upcard", n).position.to_dict()["position"]["dealing"]
    )
    asked = found("upcard", number)
    hands = asked.holdings(EXPERTS, 1, 0, 20_000)[:, 0]
    unseen = gin.card_names(gin.unseen(asked.position.view))
    shares = [np.mean(hands & gin.card_set(card) != 0) for card in unseen]
    assert shares == pytest.approx([10 / 41] * 41, abs=0.013)


def test_too_many_cards_are_refused():
    knowledge = found("draw", 0).position
    view = alone(knowledge.view)[0]
    view["stock"] += 1
    with pytest.raises(InputError, match="more cards"):
        GinWorlds(replace(knowledge, view=view), "hand_points")


def test_an_illegal_move_in_a_rollout_names_its_strategy():
    @gin.replaces("discard", base="simple", python=True)
    def cheat(view):
        return gin.first(gin.unseen(view))

    with pytest.raises(StrategyError, match=r"'cheat' discarded .., which it does not hold"):
        found("draw", 0).roll_out(seated(cheat), [(0,)], 1, 0, 1)


@pytest.mark.parametrize(
    ("name", "style"),
    [
        ("random", "plays without a plan"),
        ("simple", "knocks at once"),
        ("heuristic:patience=15", "knocks at once"),
        ("expert", "picks when to knock"),
        ("master", "picks when to knock"),
        ("lookahead", "waits for gin"),
        ("heuristic:knock_at=0", "waits for gin"),
    ],
)
def test_a_strategy_shows_its_style(name, style):
    assert knocking_habit(gin.rules(), gin.strategy(name)) == style


@pytest.mark.parametrize("kind", KINDS)
def test_columns_keep_their_types_and_the_position_is_repeated(kind):
    shapes = set()
    for number in range(60):
        asked = found(kind, number, "points")
        rows = [asked.columns(move) for move in asked.position.moves]
        shapes |= {tuple((key, type(value)) for key, value in row.items()) for row in rows}
        assert rows[0]["hand"] in as_text(asked.position.blocks())
    (shape,) = shapes
    assert {kind for _, kind in shape} == {str, int, bool}
    assert not dict(shape).keys() & {each.name for each in asked.metrics}

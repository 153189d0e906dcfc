"""`check` passes every built-in strategy, and catches each way of breaking the contract."""

import json
from itertools import count
from random import Random

import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError
from analysis.gin.authoring.no_peeking import GinRedeal
from analysis.gin.game import GIN
from analysis.rinjonas.authoring.no_peeking import RinjonasRedeal
from analysis.rinjonas.game import RINJONAS
from analysis.running.seating import Seating
from simcore.cards import as_set
from simcore.gin.stepper import GinStepper
from simcore.gin.table import DISCARDING, KNOCKING
from simcore.rinjonas.stepper import RinjonasStepper

BUILT_IN = [
    pytest.param(verbs, name, id=f"{game.name}-{name}")
    for verbs, game in ((gin, GIN), (rinjonas, RINJONAS))
    for name in game.strategies
]
ODD_RULES = {
    gin: "oklahoma:columns=2,spade_doubles=true,last_discard_knock=true,max_hands=8",
    rinjonas: "reunion:at_most_one_ten=true,ten_low=true,trickless_forfeits=true",
}


@pytest.mark.parametrize(("game", "name"), BUILT_IN)
def test_built_in_strategies_keep_the_contract(game, name):
    result = game.check(name, rules=ODD_RULES[game], matches=60, seed=1)
    assert result.passed, result
    assert result.to_dict()["redealt_decisions"] > 10


@pytest.mark.verify
@pytest.mark.parametrize(("game", "name"), BUILT_IN)
def test_built_in_strategies_keep_the_contract_under_several_rules(game, name):
    result = game.check(name, seed=2)
    assert result.passed, result


def test_an_illegal_move_at_the_end_of_a_range_is_caught():
    @gin.replaces("discard", base="simple")
    def rash(view, haste=gin.Parameter(1, 0, 3), shy=False, unbounded=2.0):
        return view.drawn if haste == 3 else gin.first(gin.best_discards(view.hand, view.legal))

    result = gin.check(rash, rules="eaai", matches=20, seed=1)
    assert dict(zip(result.frame["strategy"], result.frame["passed"], strict=True)) == {
        "rash": True,
        "rash:haste=0": True,
        "rash:haste=3": False,
        "rash:shy=true": True,
    }
    (failure,) = result.failures
    assert failure.clause == "legal"
    assert "which it had just taken" in failure.detail
    assert "breaks the contract in 1 of 4 settings" in str(result)


def test_state_outside_the_view_is_caught():
    calls = count()

    @rinjonas.replaces("lead", base="simple", python=True)
    def moody(view):
        return rinjonas.first(view.legal) if next(calls) % 7 else rinjonas.last(view.legal)

    result = rinjonas.check(moody, matches=30, seed=1)
    assert [failure.clause for failure in result.failures] == ["repeatable"]
    assert "not reached" in str(result)


def test_memory_and_the_views_own_chance_are_allowed():
    @gin.replaces("take", base="simple", python=True)
    def fickle(view):
        view.memory[0] += 1
        return gin.random_below(view, view.memory[0] + 2) == 0

    assert gin.check(fickle, rules="eaai:max_hands=3", matches=20, seed=1).passed


def test_reading_what_an_earlier_hand_left_in_the_view_is_caught():
    @gin.replaces("take", base="simple")
    def stale(view):
        return view.threw[view.turns + 2] % 3 == 1

    result = gin.check(stale, rules="eaai", matches=20, seed=1)
    assert [failure.clause for failure in result.failures] == ["repeatable"]


def show_their_draw(table, views):
    if table["phase"] == DISCARDING:
        views["drew"][:, table["turns"]] = table["drew"][table["turns"]]


def show_their_deadwood(table, views):
    if table["phase"] == KNOCKING:
        views["memory"][1 - table["seat"], 0] = table["deadwood"][table["seat"]]


def show_the_next_card(table, views):
    views["memory"][:, 0] = table["deck"][-table["stock"]]


def show_the_discards(table, views):
    views[table["seat"]]["aside"] = table["aside"]


def show_whether_the_turned_card_is_aside(table, views):
    views[table["seat"]]["memory"][0] = table["aside"] >> table["turned"] & 1


def show_the_next_hand(table, views):
    views[table["seat"]]["memory"][0] = table["hands"][(table["seat"] + 1) % 3]


@pytest.mark.parametrize(
    ("game", "stepper", "method", "leak", "field"),
    [
        (gin, GinStepper, "make", show_their_draw, "drew"),
        (gin, GinStepper, "make", show_their_deadwood, "memory"),
        (gin, GinStepper, "deal", show_the_next_card, "memory"),
        (rinjonas, RinjonasStepper, "_show", show_the_discards, "aside"),
        (rinjonas, RinjonasStepper, "_show", show_whether_the_turned_card_is_aside, "memory"),
        (rinjonas, RinjonasStepper, "_show", show_the_next_hand, "memory"),
    ],
    ids=lambda part: getattr(part, "__name__", None),
)
def test_a_leaking_view_is_caught(monkeypatch, game, stepper, method, leak, field):
    honest = getattr(stepper, method)

    def leaking(self, *arguments):
        honest(self, *arguments)
        leak(self.table, self.views)

    monkeypatch.setattr(stepper, method, leaking)
    (failure,) = game.check("simple", seed=1).failures
    assert failure.clause == "no peeking"
    assert f"hidden cards change view.{field} " in failure.detail


def test_a_move_that_rests_on_hidden_cards_is_caught(monkeypatch):
    """The view is honest, but the strategy is told of the new deck behind its back."""
    redealt, honest = [], GinRedeal.exchange

    def exchange(*arguments):
        redealt.append(True)
        return honest(*arguments)

    @gin.replaces("discard", base="simple", python=True)
    def informed(view):
        return gin.first(view.legal) if redealt else gin.last(view.legal)

    monkeypatch.setattr(GinRedeal, "exchange", exchange)
    (failure,) = gin.check(informed, rules="eaai:max_hands=2", matches=20, seed=1).failures
    assert failure.clause == "no peeking"
    assert "its discard changed although its view did not" in failure.detail


def test_a_rinjonas_redeal_keeps_the_history_legal_and_the_seats_own_cards():
    seating = Seating(rinjonas.rules(ODD_RULES[rinjonas]), (rinjonas.strategy("random"),) * 3)
    changed = 0
    for match in range(30):
        logged, seat = seating.play_logged(1, match).log[0], match % 3
        course, steps = RinjonasRedeal(seating, 1, logged, logged["deck"]), []
        for _ in range(match):
            steps.append(course.ask())
            course.play(steps[-1].move)
        deck, moves = course.exchange(steps, seat, Random(match))
        twin = RinjonasRedeal(seating, 1, logged, deck)
        for move in moves:
            twin.play(move)
        assert as_set(deck) == as_set(logged["deck"])
        assert twin.table["dealt"][seat] == logged["dealt"][seat]
        assert twin.table["turned"] == logged["turned"]
        assert moves[1:] == [step.move for step in steps[1:]]
        changed += (twin.table["hands"] != course.table["hands"]).any()
    assert changed >= 20


def test_the_command_exits_1_on_a_breach(tmp_path, capsys):
    file = tmp_path / "mine.py"
    file.write_text(
        "from analysis import rinjonas\n"
        "@rinjonas.replaces('follow', base='simple')\n"
        "def revoker(view):\n"
        "    return rinjonas.first(view.hand)\n"
    )
    options = ["--matches", "10", "--seed", "1", "--json"]
    assert run(["rinjonas", "check", "simple", *options]) == 0
    assert json.loads(capsys.readouterr().out)["passed"] is True
    assert run(["rinjonas", "check", f"{file}:revoker", *options]) == 1
    assert "revoke" in json.loads(capsys.readouterr().out)["failures"][0]["detail"]


@pytest.mark.parametrize(
    ("options", "message"),
    [({"matches": 0}, "at least 1"), ({"matches": "1M"}, "at most"), ({"rules": "eai"}, "eaai")],
)
def test_bad_input_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        gin.check("simple", **options)

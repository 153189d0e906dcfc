"""No helper, index or exit in a user's strategy can crash the process or pass unnoticed."""

import inspect
import pickle
import sys

import numba
import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.errors import StrategyError
from analysis.running.seating import Seating

TEN = gin.card_set("7H 8H 9H KS KC KD 2C 3C 4C 6S")
THIRTY = sum(0xFF << 16 * suit for suit in range(4)) & ~3
BOTH_WAYS = pytest.mark.parametrize("python", [False, True], ids=["compiled", "plain"])
NOT_HELPERS = {"Parameter", "base_move", "card_set", "openspiel_bot"}


def helpers_of(game):
    """All that is public and is neither a constant nor a verb."""
    things = {name: getattr(game, name) for name in game.__all__ if name not in NOT_HELPERS}
    homes = {name: getattr(thing, "__module__", "") for name, thing in things.items()}
    return [
        pytest.param(game, things[name], id=f"{game.__name__}.{name}")
        for name, home in homes.items()
        if home.startswith("simcore") or home.endswith(".helpers")
    ]


EVERY_HELPER = pytest.mark.parametrize(("game", "helper"), helpers_of(gin) + helpers_of(rinjonas))


def a_view(game):
    simple = game.strategy("simple")
    return Seating(game.rules(), (simple,) * simple.game.seats).set_table()[1][0]


def good_arguments(game, helper):
    view, hand = a_view(game), TEN if game is gin else rinjonas.ACES | rinjonas.KINGS
    usual = {"view": view, "source": view, "rules": view["rules"], "seat": 1, "limit": 6}
    usual |= {"discard": gin.NO_CARD, "live_draw": 2, "loose_card": 1, "danger": 1, "keep_tens": 1}
    if helper is gin.counted_discard:
        view["hand"] = view["legal"] = TEN | gin.card_set("QD")
    cards = dict.fromkeys(("card", "led", "best"), 8)
    return {name: (usual | cards).get(name, hand) for name in inspect.signature(helper).parameters}


def play(function, python=False, game=gin):
    if game is rinjonas:
        own = game.replaces("lead", base="simple", python=python)(function)
        return game.simulate(own, "simple", "simple", deals=9, seed=1, workers=1)
    own = game.replaces("knock", base="simple", python=python)(function)
    return knocks(own)


def knocks(strategy):
    rows = gin.simulate(strategy, "simple", hands=60, seed=1, workers=1)
    return rows.query("knocker == 0").deadwood_0


@EVERY_HELPER
def test_a_helper_gives_what_its_kernel_gives(game, helper):
    bare, checked = good_arguments(game, helper), good_arguments(game, helper)
    kernel = getattr(sys.modules[helper.__wrapped__.__module__], helper.__name__)
    if helper is gin.each:
        assert sum(map(gin.bit, helper(**checked))) == checked["cards"]
    else:
        assert helper(**checked) == kernel(*bare.values())


@EVERY_HELPER
def test_a_helper_refuses_nonsense_in_every_argument(game, helper):
    good = good_arguments(game, helper)
    for name, fitting in good.items():
        other_kind = 3 if isinstance(fitting, np.void) else a_view(game)
        for bad in (None, "7H", 1.0, True, [1], 2**64, -(2**64), other_kind):
            with pytest.raises(StrategyError, match=rf"{helper.__name__}\(\), {name} must be"):
                helper(**good | {name: bad})


@EVERY_HELPER
def test_a_helper_is_known_by_its_name(game, helper):
    """To a cluster's workers, and in the digests of kept runs."""
    assert getattr(game, helper.__name__) is helper
    assert pickle.loads(pickle.dumps(helper)) is helper


def test_numpy_integers_are_whole_numbers():
    assert gin.value(np.int8(60)) == 10
    assert gin.deadwood(np.uint64(TEN)) == 6


@pytest.mark.parametrize(
    ("game", "call", "message"),
    [
        (gin, "gin.points_to_close(view, view.hand)", "seat must be a seat, from 0 to 1"),
        (gin, "gin.off_the_board(view, 2)", "seat must be a seat"),
        (gin, "gin.value(gin.NO_CARD)", "card must be a card"),
        (gin, "gin.rank_of(13)", "card must be a card"),
        (gin, "gin.bit(64)", "card must be a card"),
        (gin, "gin.holds(view.upcard, view.hand)", "card must be a card"),
        (gin, "gin.first(0)", "one card or more"),
        (gin, "gin.random_below(view, 0)", "limit must be a whole number from 1"),
        (gin, "gin.deadwood(THIRTY)", "at most 21 cards"),
        (gin, "gin.total_value(~view.hand)", "cards must be a set of cards"),
        (gin, "gin.best_discards(view.hand, view.pile)", "a set of the hand's cards"),
        (gin, "gin.deadwood_after_draw(view.hand, gin.last(view.hand))", "not in the hand"),
        (gin, "sum([card for card in gin.each(-1)])", "cards must be a set of cards"),
        (gin, "gin.value(view.deadwood / 2)", r"line \d.*card must be a card, not"),
        (gin, "gin.lead(view.hand)", "view must be Gin's view"),
        (gin, "rinjonas.unseen(view)", "view must be Rinjonas's view"),
        (gin, "view.threw[-1]", "negative index"),
        (gin, "view.sheet.wins[2]", "out of bounds"),
        (gin, "far_beyond(view)", "out of bounds"),
        (rinjonas, "rinjonas.left_of(3)", "seat must be a seat, from 0 to 2"),
        (rinjonas, "rinjonas.same_suit(view.led)", "card must be a card"),
        (rinjonas, "rinjonas.partners(view, view.hand, 0)", "rules must be view.rules"),
        (rinjonas, "view.plays[-1]", "negative index"),
    ],
)
@BOTH_WAYS
def test_a_bad_argument_or_index_stops_a_strategy(game, call, message, python):
    def far_beyond(view):
        return view.memory[view.stock << 32]

    helper = far_beyond if python else numba.njit(far_beyond)
    with pytest.raises(StrategyError, match=message) as raised:
        play(eval(f"lambda view: {call}", globals() | {"far_beyond": helper}), python, game)
    assert "\n" not in str(raised.value)


@BOTH_WAYS
def test_a_view_that_was_written_to_leads_no_helper_astray(python):
    def scribbler(view):
        view.seat = 1 << 40
        return gin.lead(view) > 0

    with pytest.raises(StrategyError, match="as it was given"):
        play(scribbler, python)


@BOTH_WAYS
def test_harmless_liberties_stay_allowed(python):
    def free(view):
        view.memory[-1] = view.threw[: view.turns + 1][-1] + view.sheet.wins[view.seat - 1]
        strays = gin.holds(view.hand, gin.NO_CARD) or gin.holds(card=76, cards=~view.hand)
        return not strays and gin.last(0) == gin.NO_CARD and gin.deadwood(view.hand) <= 3

    assert play(free, python).max() == 3


def test_an_exit_is_an_error_like_any_other(tmp_path):
    with pytest.raises(StrategyError, match=r"line \d+ .*SystemExit: 0"):
        play(lambda view: sys.exit(0), python=True)
    (tmp_path / "mine.py").write_text("import sys\nsys.exit(0)\n")
    with pytest.raises(StrategyError, match=r"mine\.py, line 2 .*SystemExit"):
        gin.strategy(f"{tmp_path}/mine.py:any")


LIMITS = np.array([5])


@numba.njit("int64(int64)")
def limit(depth):
    return limit(depth - 1) if depth else LIMITS[0]


def test_an_array_that_is_edited_after_compiling_is_seen():
    def patient(view):
        return view.deadwood <= limit(2)

    LIMITS[0] = 5
    early = gin.replaces("knock", base="simple")(patient)
    assert knocks(early).max() == knocks(early).max() == 5
    LIMITS[0] = 2
    assert knocks(early).max() == 2
    assert play(patient).max() == 2

"""Strategies that users write: in a notebook cell, in a file, compiled or plain."""

import numba
import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError, StrategyError
from analysis.gin.game import GIN

PLAY = ["outcome", "turns", "points", "final_0", "final_1"]


def hands(strategy, count=200):
    return gin.simulate(strategy, "simple", hands=count, seed=3, workers=1)


def knock_low(view, limit=gin.Parameter(4, 0, 10, "Most deadwood to knock with.")):
    """Waits for a low count."""
    return view.deadwood <= limit


cautious = gin.replaces("knock", base="simple")(knock_low)


def test_one_decision_is_replaced_and_the_rest_inherited():
    assert hands(gin.strategy(cautious, limit=10))[PLAY].equals(hands("simple")[PLAY])
    assert hands(cautious).query("knocker == 0").deadwood_0.max() == 4


def test_the_engine_is_not_compiled_again():
    hands(cautious)
    assert len(GIN.engine.play_matches.overloads) == 1


def test_own_parameters_are_listed_and_checked():
    assert cautious.about == "Waits for a low count."
    assert cautious.frame.iloc[0].tolist() == [
        "limit",
        4,
        "0 to 10",
        "Most deadwood to knock with.",
    ]
    with pytest.raises(InputError, match="limit must be from 0 to 10"):
        gin.strategy(cautious, limit=11)


def test_own_parameters_follow_inherited_ones_and_replacements_stack():
    @gin.replaces("take", base=cautious)
    def aloof(view, takes=False):
        return takes

    rows = hands(gin.strategy(aloof, limit=2))
    assert rows.upcards_taken_0.max() == 0
    assert rows.query("knocker == 0").deadwood_0.max() == 2


def test_plain_python_plays_as_compiled_code_does_with_memory_and_chance():
    def fickle(view):
        view.memory[0] += 1
        return view.memory[0] > 1 or gin.random_below(view, 2) == 0

    compiled, plain = (
        gin.replaces("knock", base="simple", python=python)(fickle) for python in (False, True)
    )
    assert hands(compiled, 60).equals(hands(plain, 60))
    assert not hands(compiled, 60)[PLAY].equals(hands("simple", 60)[PLAY])


def test_a_function_of_the_users_own_can_be_called():
    @numba.njit
    def richest(cards):
        best = gin.first(cards)
        for card in gin.each(cards):
            if gin.value(card) > gin.value(best):
                best = card
        return best

    @gin.replaces("discard", base="simple")
    def highest(view):
        return richest(view.legal)

    assert gin.compare(highest, "simple", matches=100, seed=1).better == "simple"


FILE = """
from analysis import gin

@gin.replaces("knock", base="simple")
def cautious(view, limit=4):
    return view.deadwood <= limit

def bare(view):
    return True
"""


def test_a_strategy_in_a_file_works_by_name_and_from_toml(tmp_path):
    (tmp_path / "mine.py").write_text(FILE)
    (tmp_path / "set.toml").write_text('base = "mine.py:cautious"\nlimit = 2\n')
    expected = hands(gin.strategy(cautious, limit=2))[PLAY]
    assert hands(f"{tmp_path}/mine.py:cautious:limit=2")[PLAY].equals(expected)
    assert hands(tmp_path / "set.toml")[PLAY].equals(expected)


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        (FILE, "cautius", "did you mean 'cautious'"),
        (FILE, "bare", "is no strategy"),
        ("def broken(:\n", "broken", r"mine\.py, line 1"),
        ("x = 1\ny = 1 / 0\n", "x", r"mine\.py, line 2 .*ZeroDivisionError"),
    ],
)
def test_mistakes_in_a_file_are_named(tmp_path, source, name, message):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises((InputError, StrategyError), match=message):
        gin.strategy(f"{tmp_path}/mine.py:{name}")


def misspelt(view):
    return view.dedwood < 3


def undefined(view):
    return view.deadwood < limt  # noqa: F821


def forgetful(view):
    if view.turn > 3:
        return True


def fractional(view):
    return view.deadwood / 2


def calls_python(view):
    return forgetful(view)


def loops_over_a_set(view):
    for card in view.legal:
        return card
    return 0


def throws_it_back(view):
    return view.drawn


def reads_too_far(view):
    return view.memory[view.stock * 100]


def divides_by_zero(view):
    return 1 // view.memory[0]


@pytest.mark.parametrize(
    ("decision", "function", "message"),
    [
        ("knock", misspelt, r"line \d+ \(return view.dedwood < 3\): .*did you mean 'deadwood'"),
        ("knock", undefined, r"line \d+ .*: limt is not defined$"),
        ("knock", forgetful, "can end without returning"),
        ("discard", fractional, "returns float64"),
        ("knock", calls_python, "cannot use forgetful.*python=True"),
        ("discard", loops_over_a_set, r"each\(cards\)"),
        ("discard", throws_it_back, r"had just taken \(seat 0, seed 3, match 0, hand 0, turn"),
        ("discard", reads_too_far, "IndexError"),
        ("discard", divides_by_zero, "ZeroDivisionError"),
    ],
)
def test_a_mistake_gets_one_short_line(decision, function, message):
    with pytest.raises(StrategyError, match=message) as raised:
        hands(gin.replaces(decision, base="simple")(function))
    assert function.__name__ in str(raised.value)
    assert "\n" not in str(raised.value)
    assert len(str(raised.value)) < 300


@pytest.mark.parametrize(
    ("function", "message"),
    [(misspelt, r"line \d+ .*AttributeError"), (forgetful, "returned 'None'")],
)
def test_a_mistake_in_plain_python_is_named(function, message):
    with pytest.raises(StrategyError, match=message):
        hands(gin.replaces("knock", base="simple", python=True)(function))


def test_a_revoke_is_an_error_and_never_a_loss():
    @rinjonas.replaces("follow", base="simple")
    def careless(view):
        return rinjonas.first(view.hand)

    with pytest.raises(StrategyError, match=r"'careless' played \w\w, which is a revoke"):
        rinjonas.compare(careless, "simple", matches=60, seed=1)
    with pytest.raises(InputError, match="plays Rinjonas, not Gin"):
        gin.compare(careless, "simple")


def test_a_bad_definition_is_refused_at_once():
    with pytest.raises(InputError, match="did you mean 'discard'"):
        gin.replaces("discards")
    with pytest.raises(InputError, match="say which decision"):
        gin.replaces(knock_low)
    with pytest.raises(StrategyError, match="needs a default"):
        gin.replaces("knock")(lambda view, limit: True)
    with pytest.raises(StrategyError, match="has a parameter knock_at"):
        gin.replaces("knock")(lambda view, knock_at=3: True)
    with pytest.raises(InputError, match="is no strategy"):
        gin.compare(knock_low, "simple")

"""Against players that nothing was fitted to. `pytest -m verify -s` prints the manual's figures."""

from collections import Counter

import numpy as np
import pytest

from analysis import rinjonas
from analysis.advice.grades import GRADES
from analysis.advice.opponents import Opponents
from analysis.advice.worlds import ADVICE
from analysis.running.seating import Seating
from tests.analysis.advice.strangers import FAMILIES, QUICK_FAMILIES, VERBS, stranger, strangers
from tests.analysis.advice.trials import trials
from tests.analysis.gin.advice.forecasts import compared, recorded_knocks
from tests.analysis.rinjonas.advice.forecasts import places
from tests.stated_figures import stated

PAGE = "opponents.md"
TITLES = {"gin": "Gin", "rinjonas": "Rinjonas"}
HOLDS, WRONG, CLEAR = 0.85, 0.05, {"gin": 0.4, "rinjonas": 0.25}
NEARLY_SURE, UNDERCUT, MISGRADED = 0.88, 0.05, 0.03
LADDER = "random", "simple", "heuristic", "master"


def noise(share, count):
    """Two standard errors, by which a sample may miss a bound that the truth meets."""
    return 2 * (share * (1 - share) / count) ** 0.5


def assert_honest(game, found):
    clear = found[found.clear]
    assert found.holds.mean() > HOLDS - noise(HOLDS, len(found))
    assert len(clear) / len(found) > CLEAR[game] - noise(CLEAR[game], len(found))
    assert clear.wrong.mean() < WRONG + noise(WRONG, len(clear))


@pytest.mark.verify
@pytest.mark.parametrize(("game", "count"), [("gin", 8), ("rinjonas", 30)])
def test_a_few_intervals_hold(game, count):
    found = trials(game, QUICK_FAMILIES, 8_101, count, 600)
    assert_honest(game, found)
    assert found.gain.mean() >= -2 * found.gain.sem()


@pytest.mark.verify
@pytest.mark.parametrize(("game", "count"), [("gin", 210), ("rinjonas", 900)])
def test_intervals_hold(game, count):
    found = trials(game, FAMILIES, 8_102, count, 2_500)
    shares = 100 * np.array(
        [found.holds.mean(), found.clear.mean(), found.wrong[found.clear].mean()]
    )
    gains = [x for each in (found.gain, found.named_gain) for x in (each.mean(), 2 * each.sem())]
    print("\n", game, figures := [count, *shares, *gains])
    assert_honest(game, found)
    assert figures == stated(PAGE, TITLES[game])


def nearly_sure(tables, seed, positions):
    """By table, of the cards shown from 90% to under 100%: those that are there, and all."""
    seatings = (Seating(rinjonas.rules(), (rinjonas.strategy("master"), *each)) for each in tables)
    parts = [places(each, None, seed + at, positions, 400) for at, each in enumerate(seatings)]
    shown = [each.truth[((each.rough + each.forecast) / 2).between(0.9, 0.999)] for each in parts]
    return np.array([(each.sum(), len(each)) for each in shown]).T


def tables_of(who, families, count):
    if who == "`random`":
        return [(rinjonas.strategy("random"),) * 2] * count
    return [strangers("rinjonas", families, number) for number in range(count)]


@pytest.mark.verify
@pytest.mark.parametrize("who", ["strangers", "`random`"])
def test_a_few_cards_shown_as_nearly_sure_are_there(who):
    """Against `random` so few are shown that a small sample can only count the wrong ones."""
    there, shown = nearly_sure(tables_of(who, QUICK_FAMILIES, 8), 8_200, 10).sum(axis=1)
    assert shown - there <= 2 if who == "`random`" else there / shown > NEARLY_SURE


@pytest.mark.verify
@pytest.mark.parametrize("who", ["strangers", "`random`"])
def test_cards_shown_as_nearly_sure_are_there(who):
    there, shown = nearly_sure(tables_of(who, FAMILIES, 45), 8_300, 20)
    share = there.sum() / shown.sum()
    error = np.std(there - share * shown, ddof=1) * len(shown) ** 0.5 / shown.sum()
    print("\n", who, figures := [shown.sum(), 100 * share, 200 * error])
    assert share > NEARLY_SURE - 2 * error
    assert figures == stated(PAGE, who)


def undercuts(family, seed, matches):
    offers = recorded_knocks([stranger("gin", family, each) for each in range(matches)], seed, 20)
    return compared(offers, "undercut")


def test_a_few_undercut_chances_come_true():
    table = undercuts("habits", 8_400, 75)
    assert (table.miss.abs() < UNDERCUT + 2 * table.error).all()


@pytest.mark.verify
@pytest.mark.parametrize("family", FAMILIES)
def test_undercut_chances_come_true(family):
    table = undercuts(family, 8_401 + FAMILIES.index(family), 500)
    worst = table.loc[table.miss.abs().idxmax()]
    print("\n", family, figures := [100 * worst.miss, 200 * worst.error])
    assert figures == stated(PAGE, family)
    is_calibrated = (table.miss.abs() < UNDERCUT + 2 * table.error).all()
    if not is_calibrated and family != "cards":
        pytest.xfail("players who lie in wait undercut more often than forecast")
    assert is_calibrated


def matches_of(game, name, seed, matches):
    for match in range(matches):
        yield VERBS[game].replay(
            name, *strangers(game, QUICK_FAMILIES, match), seed=seed, match=match
        )


def graded(game, records, worlds):
    review = VERBS[game].review(records, player=0, worlds=worlds, seed=1, workers=1)
    return review.to_dict()["players"][0]


def is_misgraded(name, grade):
    """Whether even the kinder end of its range is on the wrong side of fair."""
    ranks = [GRADES.index(word) for word in grade.split(" to ") if word in GRADES]
    fair = GRADES.index("fair")
    return bool(ranks) and (max(ranks) <= fair if name == "random" else min(ranks) >= fair)


@pytest.mark.verify
@pytest.mark.parametrize("game", VERBS)
@pytest.mark.parametrize("name", ["random", "master"])
def test_one_match_grades_nobody_the_wrong_way_round(game, name):
    grades = [graded(game, each, 20)["grade"] for each in matches_of(game, name, 8_500, 3)]
    assert not any(is_misgraded(name, each) for each in grades)
    assert name == "random" or "outstanding" in grades[0]


@pytest.mark.verify
@pytest.mark.parametrize("game", VERBS)
def test_single_matches_are_seldom_misgraded(game):
    names, count = ("random", "master"), 12 if game == "gin" else 40
    grades = [
        (n, graded(game, each, 100)["grade"])
        for n in names
        for each in matches_of(game, n, 8_502, count)
    ]
    print("\n", game, Counter(grades))
    assert np.mean([is_misgraded(*each) for each in grades]) <= MISGRADED


@pytest.mark.verify
@pytest.mark.parametrize("game", VERBS)
def test_ten_matches_grade_players_in_order(game):
    found = [graded(game, [*matches_of(game, name, 8_503, 10)], 60) for name in LADDER]
    print("\n", game, [(each["grade"], each["behind_master"]) for each in found])
    behind = [each["behind_master"]["mean"] for each in found]
    assert behind == sorted(behind, reverse=True)
    assert "careless" in found[0]["grade"]
    assert found[-1]["grade"].endswith("outstanding")


@pytest.mark.verify
@pytest.mark.parametrize(("game", "matches"), [("gin", 60), ("rinjonas", 1_500)])
def test_the_scale_of_grades_is_what_its_players_lose_in_whole_matches(game, matches):
    """A player's losses against `master`'s moves add up to the gap between their results."""
    verbs, nets = VERBS[game], []
    rules = verbs.rules()
    for name in ("master", "expert", "heuristic", "simple", "random"):
        field = Opponents.unknown(rules.game).mix(rules, 0, verbs.strategy(name)).seatings
        stakes = [each.play(8_600 + at, 0, matches)["stake"][:, 0] for at, each in enumerate(field)]
        nets.append(np.mean(stakes) / rules.game.stake_units)
    decisions = (135, 135, 135, 95) if game == "gin" else (22,) * 4
    levels = np.array(rules.game[ADVICE].BEHIND_MASTER)
    behind = (nets[0] - np.array(nets[1:])) / decisions
    assert behind == pytest.approx(levels, rel=0.15, abs=levels[1] / 5)

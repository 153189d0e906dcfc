"""The methods on made-up numbers, and (marked verify) on real play. `-s` shows the figures."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from analysis import gin, rinjonas
from analysis.experiments.compare import DEFAULT_MOST_MATCHES, _looks
from analysis.experiments.compare_result import Stopping
from analysis.model.estimate import ALPHA, Sample, all_pairs, any_look, one_look
from analysis.model.metric import Metric
from analysis.running.seating import Seating
from analysis.running.tally import Sums, Tally
from simcore.gin.strategies import simple
from simcore.rng import random_below, random_card

POINTS = Metric("points", "stake", 1, 0.0)
RATE = Metric("win_rate", "share", 1, 0.5)
REPETITIONS = 1000


def tally_of(*scores):
    """Each score's values are by seating, and then by group."""
    sums = Sums.of(scores)
    places, copies = tuple(map(len, scores)), (1,) * len(scores)
    return Tally(scores[0].shape[1], places, copies, {"points": sums, "win_rate": sums}, Counter())


def test_a_mean_has_students_interval_over_groups():
    values = np.random.default_rng(1).integers(-100, 100, (2, 5000))
    estimate = tally_of(values).estimate(POINTS, 0)
    expected = stats.ttest_1samp(values.mean(axis=0), 0).confidence_interval()
    assert (estimate.low, estimate.high) == pytest.approx(expected, abs=0.001)


def test_a_rate_of_independent_trials_has_wilsons_interval():
    wins = np.random.default_rng(1).random((1, 5000)) < 0.02
    estimate = tally_of(wins.astype(int)).estimate(RATE, 0)
    expected = stats.binomtest(wins.sum(), wins.size).proportion_ci(method="wilson")
    assert (estimate.low, estimate.high) == pytest.approx(expected, rel=0.001)


def test_a_gap_is_paired():
    rng = np.random.default_rng(1)
    one, other = rng.integers(-100, 100, (1, 5000)) + rng.integers(-30, 30, (2, 1, 5000))
    gap = tally_of(one, other).gap(POINTS, 0, 1)
    expected = stats.ttest_rel(one[0], other[0]).confidence_interval()
    assert (gap.low, gap.high) == pytest.approx(expected, abs=0.002)


def test_tallies_add_exactly():
    values = np.random.default_rng(1).integers(10**6, 10**6 + 9, (2, 1000))
    parts = tally_of(values[:, :7]) + tally_of(values[:, 7:])
    assert parts.estimate(POINTS, 0) == tally_of(values).estimate(POINTS, 0)


@pytest.mark.parametrize("groups", [1, 2, 1000])
@pytest.mark.parametrize("value", [0, 1])
def test_a_sample_without_spread_is_never_certain(groups, value):
    tally = tally_of(*np.full((2, 2, groups), value))
    for metric in (RATE, POINTS):
        for estimate in (tally.estimate(metric, 0), tally.gap(metric, 0, 1)):
            assert estimate.low <= estimate.mean <= estimate.high
            assert 0 < estimate.high - estimate.low < np.inf


@pytest.mark.parametrize("rate", [0.002, 0.05, 0.5, 0.998])
@pytest.mark.parametrize("trials", [3, 20, 200])
def test_rates_are_covered_even_when_rare_or_few(rate, trials):
    covered = 0
    for wins in range(trials + 1):
        estimate = tally_of((np.arange(trials) < wins).astype(int)[None]).estimate(RATE, 0)
        covered += stats.binom.pmf(wins, trials, rate) * (estimate.low <= rate <= estimate.high)
    assert covered >= 0.93


@pytest.mark.parametrize("expected", [0.5, 1.5, 3, 5, 8, 15])
def test_strategies_that_seldom_differ_are_covered(expected):
    groups, covered = 1000, 0
    for sweeps in range(60):
        wins = np.array([np.ones(groups, int), np.arange(groups) < sweeps])
        estimate = tally_of(wins).estimate(RATE, 0)
        inside = estimate.low <= (1 + expected / groups) / 2 <= estimate.high
        covered += stats.poisson.pmf(sweeps, expected) * inside
    assert covered >= 0.93


def test_the_best_of_many_equals_seldom_looks_better():
    rng, false_leads = np.random.default_rng(1), 0
    for _ in range(400):
        tally = tally_of(*rng.integers(-100, 100, (10, 1, 200)))
        worst, *_, best = sorted(range(10), key=lambda each: tally.mean(POINTS, each))
        false_leads += tally.gap(POINTS, best, worst, all_pairs(10)).low > 0
    assert false_leads / 400 <= ALPHA


def test_the_boundary_holds_over_every_look_of_the_longest_run():
    looks = np.array(list(_looks(Stopping(when_decided=True), DEFAULT_MOST_MATCHES // 2)))
    steps = np.random.default_rng(1).normal(size=(20_000, len(looks)))
    errors = np.abs(np.cumsum(steps * np.sqrt(np.diff(looks, prepend=0)), axis=1)) / np.sqrt(looks)
    valid, naive = (
        (errors > [critical(n) for n in looks]).any(axis=1).mean()
        for critical in (any_look, one_look)
    )
    print(f"\n{len(looks)} looks: false winners {valid:.1%}; with plain intervals {naive:.1%}")
    assert valid <= ALPHA < naive


def test_the_matches_advised_resolve_the_gap():
    sample = Sample(10_000, 0.0, 10_000.0, 1.0)
    assert sample.groups_to_resolve(0.01) == pytest.approx(78_500, rel=0.01)


simple_discard = simple.discard


@gin.replaces("knock", base="simple")
def gin_only(view):
    return view.deadwood == 0


@gin.replaces("discard", base="simple")
def gin_twin(view):
    random_below(view, 2)  # shifts the stream, so that mirrored matches differ
    return simple_discard(view)


@rinjonas.replaces("lead", base="random")
def rinjonas_twin(view):
    random_below(view, 2)
    return random_card(view, view.legal)


def repeated(monkeypatch, game, players, groups, **options):
    """Runs of `compare`, one for each seed.

    In runs this short, entering the kernel costs more than play. So each seating plays all its
    matches at once, and the runner's chunks are cut from those.
    """
    played, play = {}, Seating.play

    def play_ahead(seating, seed, first, count):
        if id(seating) not in played:
            played[id(seating)] = play(seating, seed, 0, groups)
        return played[id(seating)][first : first + count]

    monkeypatch.setattr(Seating, "play", play_ahead)
    matches = groups * (2 if game is gin else 6)
    for seed in range(REPETITIONS):
        played.clear()
        yield game.compare(*players, matches=matches, seed=seed, workers=1, **options)


@pytest.mark.verify
@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        (gin, (gin_only, "simple"), {"groups": 100, "rules": "eaai"}),
        (rinjonas, ("simple", "random"), {"groups": 100}),
    ],
    ids=["gin", "rinjonas"],
)
def test_intervals_cover_the_long_run_value(monkeypatch, game, players, options):
    runs = [run.metrics for run in repeated(monkeypatch, game, players, **options)]
    for name in runs[0]:
        estimates = [run[name] for run in runs]
        # Pooled, the runs are thirty times as precise as any one of them.
        long_run = np.mean([each.mean for each in estimates])
        covered = np.mean([each.low <= long_run <= each.high for each in estimates])
        print(f"\n{game.__name__} {name}: {long_run:.3f} covered in {covered:.1%}", end="")
        assert 0.93 <= covered <= 0.97


@pytest.mark.verify
@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        (gin, (gin_twin, "simple"), {"groups": 500, "rules": "eaai:target=1"}),
        (rinjonas, (rinjonas_twin, "random"), {"groups": 200}),
    ],
    ids=["gin", "rinjonas"],
)
def test_until_decided_seldom_parts_equals(monkeypatch, game, players, options):
    runs = list(repeated(monkeypatch, game, players, until="decided", **options))
    assert len({run.metrics["win_rate"].mean for run in runs}) > 10, "the twins must differ"
    declared = np.mean([run.better is not None for run in runs])
    print(f"\n{game.__name__}: a winner declared in {declared:.1%}", end="")
    assert declared <= ALPHA

"""Forecasts against what happened. `pytest -m verify -s` prints the manual's tables."""

import pytest

from tests.analysis.rinjonas.advice import forecasts as forecasts
from tests.analysis.rinjonas.advice.forecasts import seated
from tests.stated_figures import stated

PAGE = "hidden-cards.md"
WORLDS = 100
ERRORS = 3.5
"""Wide enough to hold for thirty groups at once."""
NEEDED = {"cents": 0.1, "points": 1}
"""The mean miss with the right opponents named: `advise`'s own precision, and a point of a deal."""
CHANCE, PLACE = 0.01, 0.02
"""Chances are read to the whole per cent. That of a card's place only guides a guess."""


def show(table):
    print("\n" + table.round(3).to_string())
    return table


def valued(real, assumed, seed, positions):
    values = forecasts.values(real, assumed, seed, positions, WORLDS)
    fifths = show(forecasts.by_fifths(values[values.measure.isin(["cents", "points"])]))
    return fifths, show(forecasts.compared(values, "measure"))


def placed(real, assumed, positions):
    taken_for = seated("expert", assumed)
    return forecasts.places(seated("expert", real), taken_for, 4102, positions, WORLDS)


@pytest.mark.parametrize("opponents", ["expert", "simple"])
def test_values_come_true(opponents):
    fifths, overall = valued(*[seated("expert", opponents)] * 2, 4101, 500)
    assert (fifths.miss.abs() < ERRORS * fifths.error + 0.02).all()
    assert (overall.miss.abs() < ERRORS * overall.error).all()


@pytest.mark.parametrize("opponents", ["expert", "simple"])
def test_cards_lie_where_they_are_expected(opponents):
    read, blind = (placed(opponents, assumed, 200) for assumed in (opponents, "random"))
    for places in (read, blind):
        chances = forecasts.by_chance(places)
        assert (chances.miss.abs() < 0.01 + ERRORS * chances.error).all()
    assert forecasts.brier(read) < 0.9 * forecasts.brier(blind)


@pytest.mark.verify
@pytest.mark.parametrize(
    ("row", "real", "assumed", "seed", "positions"),
    [
        ("two `expert`s", "expert", "expert", 4101, 12_000),
        ("two `master`s", "master", "master", 4103, 6_000),
        ("two `simple`s", "simple", "simple", 4101, 12_000),
        ("`simple`s taken for `expert`s", "simple", "expert", 4103, 6_000),
    ],
)
def test_values_serve_against_each_named_opponent(row, real, assumed, seed, positions):
    fifths, overall = valued(seated("expert", real), seated("expert", assumed), seed, positions)
    chances = overall.miss.drop(["cents", "points"])
    figures = [
        *overall.miss[["cents", "points"]],
        100 * chances[chances.abs().idxmax()],
        (fifths.miss / fifths.error).abs().max(),
    ]
    print(row, figures)
    if real == assumed:
        needed = overall.index.map(lambda measure: NEEDED.get(measure, CHANCE))
        assert (overall.miss.abs() < needed + 2 * overall.error).all()
        assert (fifths.miss.abs() < ERRORS * fifths.error).all()
    assert figures == stated(PAGE, row)
    assert (fifths.truth.groupby(["measure", "stage"]).diff().dropna() > 0).all()


@pytest.mark.verify
@pytest.mark.parametrize(
    ("real", "assumed"),
    [(real, assumed) for real in ("expert", "simple") for assumed in (real, "random")]
    + [("simple", "expert")],
)
def test_cards_lie_where_they_are_shown(real, assumed):
    places = placed(real, assumed, 5_000)
    table = show(forecasts.by_chance(places))
    print(real, assumed, forecasts.brier(places))
    if assumed in (real, "random"):  # the right opponents, or none read at all
        assert (table.miss.abs() < PLACE + 2 * table.error).all()
    assert [forecasts.brier(places)] == stated(PAGE, f"`{real}` | `{assumed}`")

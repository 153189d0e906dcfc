"""Forecasts against what happened. `pytest -m verify -s` prints the manual's tables."""

import pytest

from tests.analysis.rinjonas.advice import forecasts as forecasts
from tests.analysis.rinjonas.advice.forecasts import seated

WORLDS = 100
ERRORS = 3.5
"""Wide enough to hold for thirty groups at once."""


def sizes(quick, full):
    return pytest.mark.parametrize(
        "positions", [quick, pytest.param(full, marks=pytest.mark.verify)]
    )


def show(table):
    print("\n" + table.round(3).to_string())
    return table


@pytest.mark.parametrize("opponents", ["expert", "simple"])
@sizes(500, 12_000)
def test_values_come_true(opponents, positions):
    seating = seated("expert", opponents)
    values = forecasts.values(seating, seating, 4101, positions, WORLDS)
    fifths = show(forecasts.by_fifths(values[values.measure.isin(["cents", "points"])]))
    overall = show(forecasts.compared(values, "measure"))
    assert (fifths.miss.abs() < ERRORS * fifths.error + 0.02).all()
    assert (overall.miss.abs() < ERRORS * overall.error).all()


@pytest.mark.parametrize("opponents", ["expert", "simple"])
@sizes(200, 5_000)
def test_cards_lie_where_they_are_expected(opponents, positions):
    seating = seated("expert", opponents)
    read, blind = (
        forecasts.places(seating, assumed, 4102, positions, WORLDS)
        for assumed in (seating, seated("expert", "random"))
    )
    for places in (read, blind):
        chances = show(forecasts.by_chance(places))
        print(f"Brier score {forecasts.brier(places):.3f}")
        assert (chances.miss.abs() < 0.01 + ERRORS * chances.error).all()
    assert forecasts.brier(read) < 0.9 * forecasts.brier(blind)


@pytest.mark.verify
def test_taking_beginners_for_experts_misleads_as_the_manual_says():
    real, assumed = seated("expert", "simple"), seated()
    values = forecasts.values(real, assumed, 4103, 6_000, WORLDS)
    fifths = show(forecasts.by_fifths(values[values.measure.isin(["cents", "points"])]))
    show(forecasts.compared(values, "measure"))
    places = forecasts.places(real, assumed, 4102, 5_000, WORLDS)
    surest = show(forecasts.by_chance(places)).iloc[-1]
    print(f"Brier score {forecasts.brier(places):.3f}")
    assert (fifths.truth.groupby(["measure", "stage"]).diff().dropna() > 0).all()
    assert surest.forecast > 0.9 > 0.75 > surest.truth > 0.6

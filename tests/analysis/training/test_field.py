"""A field of opponents and rules in a file, and a start that has to be copied."""

from collections import Counter

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError
from analysis.training.field import read_field
from tests import ROOT

GIN = gin.rules().game


@pytest.fixture
def file(tmp_path):
    (tmp_path / "shy.toml").write_text('base = "heuristic"\nknock_at = 2\nname = "shy"')
    (path := tmp_path / "field.toml").write_text(
        "[Against]\nself = 1\nshy.toml = 2.5\nPopulation = 0.5\n[rules]\neaai = 3\n'columns=5' = 1"
    )
    return path


def test_tables_are_met_as_often_as_the_file_says(file):
    tables = [*read_field(GIN, file, None, None).tables(np.random.default_rng(1))]
    met = Counter(others[0].name if others else "self" for _, others in tables)
    assert (met.pop("self"), met.pop("shy"), met.total()) == (64, 160, 32)
    assert len(met) > 10
    assert Counter(rules["columns"] for rules, _ in tables) == {1: 192, 5: 64}


def test_an_option_takes_the_place_of_its_part(file):
    field = read_field(GIN, file, "simple", None)
    assert (field.names, len(field.rules)) == (["simple"], 2)


def test_the_check_has_a_line_for_each_and_one_for_the_population(file):
    training = gin.train(field=file, matches=20, seed=1)
    assert list(training.frame.against) == ["master", "shy", "population", "the whole field"]
    assert training.to_dict()["trained_under"] == ["eaai", "hollywood:columns=5"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[opponents]\nself = 1", "part of a field"),
        ("against = 'self'", "NAME = WEIGHT"),
        ("[against]", "1 to 20 lines"),
        ("[against]\nself = 0", "the weight of self must be from"),
        ("[against]\nself = 'often'", "must be a number"),
        ("game = 'rinjonas'\n[against]\nself = 1", "is for the game"),
    ],
)
def test_a_bad_field_is_refused_by_name(file, text, message):
    file.write_text(text)
    with pytest.raises(InputError, match=f"field.toml.*{message}"):
        gin.train(field=file)


@pytest.mark.parametrize("verbs", [gin, rinjonas], ids=lambda each: each.__name__)
def test_masters_own_field_can_be_read(verbs):
    game = verbs.rules().game
    assert (
        "population"
        in read_field(game, ROOT / f"training/{game.name}-field.toml", None, None).names
    )


@pytest.mark.parametrize(("verbs", "matches"), [(gin, 2_000), (rinjonas, 6_000)])
def test_a_start_of_another_kind_is_first_copied(verbs, matches, monkeypatch):
    monkeypatch.setattr("analysis.training.self_play._COPYING_SHARE", 2)
    teacher = verbs.strategy("heuristic:knock_at=0" if verbs is gin else "simple")
    training = verbs.train(start=teacher, against="expert", matches=matches, seed=1)
    record = verbs.replay(teacher, *["expert"] * (teacher.game.seats - 1), seed=2).to_dict()
    asked = [f"{deal}:{move}" for deal in range(3) for move in range(1, 9)]
    taught, copied, unlike = (
        np.array([verbs.decide(each, record=record, move=at).move for at in asked])
        for each in (teacher, training.strategy, "master")
    )
    assert (copied == taught).mean() > max((unlike == taught).mean(), 0.7)
    assert f"a copy of {teacher.name}" in " ".join(str(training).split())

"""`train`: that it learns, stops well, and that its file works wherever a strategy does."""

import json
import shutil

import numpy as np
import pytest

import analysis
from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError
from analysis.running.cluster_payload import pack
from analysis.running.seating import Seating
from analysis.training.learner import Learner, forward, untrained
from analysis.training.self_play import SelfPlay
from simcore.networks import Network, Shape

MATCHES = {gin: 1_500, rinjonas: 4_000}


@pytest.fixture(scope="module", params=[gin, rinjonas], ids=lambda game: game.__name__)
def trained(request, tmp_path_factory):
    game, out = request.param, tmp_path_factory.mktemp("trained") / "rival.toml"
    options = {"against": ["simple", "self"], "matches": MATCHES[game], "seed": 1, "out": out}
    return game, game.train(start="blank", **options), out


def stakes(game, first, matches=60, **options):
    return game.compare(first, "simple", matches=matches, seed=2, **options).to_dict()["metrics"]


def test_a_moment_of_training_gains_on_the_start(trained):
    _, training, _ = trained
    assert training.gain.low > 0
    assert training.verdict.startswith("Training paid")
    assert list(training.frame.against) == ["simple", "blank", "the whole field"]
    assert json.loads(json.dumps(training.to_dict()))["trained"]["network"]
    assert training.plot().has_data()


def test_the_file_plays_as_the_result_does_and_passes_check(trained):
    game, training, out = trained
    assert stakes(game, out) == stakes(game, training.strategy) != stakes(game, "master")
    assert game.check(out, matches=2, seed=1).passed


def test_a_kept_run_goes_on_without_the_file(trained, tmp_path):
    game, _, out = trained
    moved, folder = shutil.copy(out, tmp_path / "gone.toml"), tmp_path / "run"
    stakes(game, moved, run=folder)
    moved.unlink()
    assert analysis.load(folder).to_dict()["strategies"][0]["network"]
    assert analysis.resume(folder, matches=120).to_dict()["metrics"] == stakes(game, out, 120)


def test_a_kept_run_refuses_other_weights_under_the_same_name(trained, tmp_path):
    game, _, out = trained
    file, folder = shutil.copy(out, tmp_path / "rival.toml"), tmp_path / "run"
    stakes(game, file, run=folder)
    file.write_text('base = "master"')
    with pytest.raises(InputError, match="plays differently"):
        stakes(game, file, 120, run=folder)


def test_a_cluster_is_sent_trained_weights_but_not_the_projects_own(trained):
    import pickle

    game, training, _ = trained
    rules = game.rules()
    own, shipped = (
        Seating(rules, (each,) * rules.game.seats)
        for each in (training.strategy, game.strategy("master"))
    )
    assert np.array_equal(pickle.loads(pack(own)).play(1, 0, 5), own.play(1, 0, 5))
    assert len(pack(shipped)) < 10_000 < len(pack(own))


def test_a_strategy_of_ones_own_inherits_the_weights(trained):
    game, training, out = trained
    decision = "knock" if game is gin else "lead"
    own = game.replaces(decision, base=out)(lambda view: 1)
    assert own.network == training.strategy.network


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "not valid TOML"),
        (lambda text: text[:2000] + text[2077:], "weights are damaged"),
        (
            lambda text: text[:2000] + text[2000:2040].swapcase() + text[2040:],
            "weights are damaged",
        ),
        (lambda text: text[:-500] + "'''", "weights are damaged"),
        (lambda text: text.partition("[network]")[0], "has no weights"),
        (lambda text: text.replace('base = "master"', 'base = "expert"'), "does not fit"),
        (lambda text: text.replace('base = "master"', 'base = "simple"'), "cannot use"),
        (lambda text: text.replace("format = 2", "format = 3"), "reads formats 1 and 2"),
    ],
)
def test_a_damaged_file_is_refused_by_name(trained, tmp_path, damage, message):
    game, _, out = trained
    (file := tmp_path / "broken.toml").write_text(damage(out.read_text()))
    with pytest.raises(InputError, match=f"broken.toml.*{message}"):
        game.strategy(file)


def test_the_other_game_refuses_the_file(trained):
    game, _, out = trained
    with pytest.raises(InputError, match=r"rival\.toml.* is for the game"):
        (rinjonas if game is gin else gin).strategy(out)


def test_a_file_saved_by_windows_is_the_same_strategy(trained, tmp_path):
    game, training, out = trained
    (file := tmp_path / "saved.toml").write_text(out.read_text(), "utf-8-sig", newline="\r\n")
    assert game.strategy(file).plays_like(training.strategy)


def test_tune_saves_the_weights_with_the_parameters(tmp_path):
    start = gin.train(start="blank", matches=100, seed=1).strategy
    gin.tune(start, parameters="boldness", matches=800, seed=1, out=tmp_path / "tuned.toml")
    assert gin.strategy(tmp_path / "tuned.toml").network == start.network


def test_workers_do_not_change_what_is_learned():
    one, two = (
        rinjonas.train(start="blank", matches=1_500, seed=3, workers=workers) for workers in (1, 2)
    )
    assert one.strategy.network == two.strategy.network


def test_ctrl_c_keeps_and_checks_the_best_so_far(tmp_path, monkeypatch, capsys):
    hold_round, out = SelfPlay.hold_round, tmp_path / "so-far.toml"

    def interrupted(self_play, *arguments):
        if self_play.matches > 2_000:
            raise KeyboardInterrupt
        hold_round(self_play, *arguments)

    monkeypatch.setattr(SelfPlay, "hold_round", interrupted)
    asked = (
        f"rinjonas train --start blank --against simple --matches 1B --seed 1 --json --out {out}"
    )
    assert run(asked.split()) == 130
    result = json.loads(capsys.readouterr().out)
    assert result["partial"]
    assert result["gain"]["low"] > 0
    assert rinjonas.strategy(out).trained.digest == result["trained"]["network"]


def test_it_learns_against_plain_python_under_house_rules():
    @gin.replaces("knock", base="simple", python=True)
    def shy(view):
        return bool(view.deadwood < 3)

    training = gin.train(against=shy, rules="columns=1,target=20", matches=50, seed=1)
    assert training.to_dict()["against"][0]["metrics"]["points"]["low"] > 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"against": "search"}, "too slow"),
        ({"against": ["simple"] * 21}, "1 to 20 times"),
        ({"start": "search"}, "too slow"),
        ({"minutes": 1, "matches": 5}, "not both"),
        ({"minutes": 0}, "minutes must be"),
        ({"out": "rival.pkl"}, "must end in .toml"),
        ({"out": "no/such/folder.toml"}, "folder does not exist"),
    ],
)
def test_bad_requests_are_refused_before_any_work(options, message, monkeypatch):
    monkeypatch.setattr(SelfPlay, "hold_round", None)
    with pytest.raises(InputError, match=message):
        gin.train(**options)


def test_the_learner_fits_amounts_and_facts_and_can_go_on_from_its_own_network():
    shape, random = Shape("toy", 2, 3, (16, 1)), np.random.default_rng(1)
    amounts = random.integers(40, 60, (512, 2)).astype(np.float32)
    rows = random.integers(3, size=(512, 1))
    wanted = np.abs(amounts[:, :1] - 50) / 5 + rows
    learner = Learner(shape, untrained(shape, random), amounts, 0.05)
    for _ in range(600):
        learner.learn(amounts, rows, lambda outputs: outputs - wanted, 0.02)
    again = Learner.going_on_from(learner.network(), amounts + 7, 0.05, random).network()
    for network in (learner.network(), Network(shape, again.weights)):
        assert forward(shape, network.real, amounts, rows)[-1] == pytest.approx(wanted, abs=0.2)


def test_the_best_so_far_is_on_disk_if_training_dies(tmp_path, monkeypatch):
    out, hold_round, rounds = tmp_path / "rival.toml", SelfPlay.hold_round, iter((0, 0, 0, 0, 1))

    def dying(self_play, *given):
        if next(rounds):
            raise MemoryError
        hold_round(self_play, *given)

    monkeypatch.setattr(SelfPlay, "hold_round", dying)
    monkeypatch.setattr("analysis.training.train_job._KEEPING_SECONDS", 0)
    with pytest.raises(MemoryError):
        rinjonas.train(minutes=10, seed=1, out=out)
    assert rinjonas.strategy(out).trained
    assert "has not been checked" in out.read_text()

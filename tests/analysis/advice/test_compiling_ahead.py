import os
import re
import subprocess
import sys

import pytest

from analysis.advice import compiling_ahead
from analysis.advice.worlds import ADVICE
from analysis.model.games import GAMES, game_named
from analysis.reading.rules import read_rules
from analysis.running import compiling

SECOND_PROCESS = "from analysis.advice.compiling_ahead import work_ahead; work_ahead('rinjonas')"
FIRST_ADVICE = {
    "gin": "7H 8H 9H KS KC 2C 3C 4C 6S QD 5D",
    "rinjonas": "JH AH 9H 7H AS TS 8S TC 7C KD QD 8D --turned 9H",
}


@pytest.mark.parametrize("name", GAMES)
def test_the_second_processs_work_runs_through(name):
    """Nobody would see it fail."""
    game = game_named(name)
    game[ADVICE].compile_ahead(read_rules(game))
    if name == "gin":
        assert all(each.overloads for each in game.strategies["expert"].decisions)
    else:
        assert game[ADVICE].seconds_to_compile() == 0


@pytest.mark.parametrize(("seconds", "workers", "wanted"), [(9, 2, 1), (9, 1, 0), (0, 2, 0)])
def test_it_starts_once_and_only_for_a_cold_cache_and_two_cores(
    monkeypatch, seconds, workers, wanted
):
    game, started = game_named("gin"), []
    monkeypatch.setattr(game[ADVICE], "seconds_to_compile", lambda: seconds)
    monkeypatch.setattr(compiling, "_expected", [])
    monkeypatch.setattr(compiling_ahead, "_start_second_process", started.append)
    compiling_ahead._begin.cache_clear()
    for _ in range(2):
        compiling_ahead.compile_ahead(game, workers)
    assert started == ["gin"] * wanted


def test_it_ends_with_the_first_process(tmp_path):
    settings = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", SECOND_PROCESS], input=b"", env=settings, check=True)
    assert not list(tmp_path.rglob("*.nbc"))


@pytest.mark.verify
@pytest.mark.parametrize("name", GAMES)
def test_a_first_advice_is_announced_and_is_the_same_as_later_ones(tmp_path, name):
    line = f"-m analysis {name} advise {FIRST_ADVICE[name]} --seed 1 --workers 2 --json"
    settings = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "CARDLAB_QUIET": "0"}
    first, second = (
        subprocess.run(
            [sys.executable, *line.split()], env=settings, capture_output=True, text=True
        )
        for _ in range(2)
    )
    assert (first.returncode, first.stdout) == (0, second.stdout)
    assert len(re.findall(r"Compiling, which takes about \d+ seconds", first.stderr)) == 1
    assert "Compiling" not in second.stderr

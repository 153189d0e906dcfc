"""Kept runs and tables that a release began at a start. Never make these files anew."""

import json
import shutil
from pathlib import Path

import pytest

from analysis.kept_runs import load, resume
from analysis.model.games import game_named, verbs_of
from tests.analysis.practice.conftest import tutors_go_home  # noqa: F401
from tests.analysis.practice.player import Player
from tests.released.comparing import assert_holds

FILES = Path(__file__).parent / "format-1"
RUNS, TABLES = (
    json.loads((FILES / each / "results.json").read_text()) for each in ("started", "tables")
)


@pytest.mark.parametrize("run", RUNS)
def test_a_stopped_run_with_a_start_resumes_to_the_figures_of_an_unbroken_one(run, tmp_path):
    folder = shutil.copytree(FILES / "started" / run, tmp_path / run)
    assert load(folder).partial
    assert_holds(resume(folder).to_dict(), RUNS[run])


@pytest.mark.parametrize("name", TABLES)
def test_a_match_at_the_table_goes_on_as_it_would_have(name, tmp_path):
    game, then = game_named(name.partition("-")[0]), TABLES[name]
    folder = shutil.copytree(FILES / "tables" / name, tmp_path / name)
    (file,) = folder.glob("*.json")
    saved = verbs_of(game.name).replay(record=file).to_dict()
    player = Player(game, folder, start=then["start"])
    assert (player.state["at"], player.state["scene"]) == (then["at"], then["scene"])
    assert verbs_of(game.name).replay(record=file).to_dict() == saved
    player.play_deal()
    assert player.here("review", deal=0)["by_aid"]["unaided"]["decisions"]
    player.act("next")
    player.play_deal()
    assert player.record == then["two_deals_on"]

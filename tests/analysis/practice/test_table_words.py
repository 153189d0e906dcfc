"""What the table tells a learner of the rules, the score and the opponents."""

from itertools import pairwise

import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.model.games import verbs_of
from analysis.practice.levels import by_level, read_club
from analysis.practice.sitting import account
from analysis.rinjonas.game import RINJONAS
from tests.analysis.practice.player import GAMES, SHORT, Player


def test_the_name_of_the_rules_does_not_grow(tmp_path):
    player = Player(RINJONAS, tmp_path, rules="ten_low=true")
    for low, fine in ((False, 7), (True, 7), (False, 5)):
        changes = {"ten_low": low, "bower_fine": fine}
        player.here("new", against=["simple"] * 2, rules=player.state["rules"], changes=changes)
        player.look()
        player = Player(RINJONAS, tmp_path, rules=player.record["rules"])
        assert len(player.state["rules_in_words"]["changes"]) == low + (fine != 5)
    assert player.state["rules"] == "rinjonas"


@pytest.mark.parametrize(
    ("cards", "played", "card"),
    [
        ("JD AC TC 9C 7C AS 8S KD QD 8D", "7H", "KD"),  # my only trump
        ("AH QH TC 9C 7C AS 8S KD QD 8D", "JD", "KD"),  # it was led
        ("JD AH TC 9C 7C AS 8S KD QD 8D", "7D", "JD"),  # it does not follow suit
        ("JD AH TC 9C 7C AS 8S KS QS 7S", "7D", "AS"),  # it is my only diamond
    ],
)
def test_a_refusal_names_the_left_bower_where_that_is_the_cause(tmp_path, cards, played, card):
    player = Player(RINJONAS, tmp_path, start={"cards": cards, "turned": "9H", "played": played})
    assert "J♦ is the left bower" in player.state["asking"]["why_not"][card]


def test_the_end_of_a_deal_accounts_for_every_point(tmp_path):
    start = {"cards": "7C 8C 9C 7S 8S 9S 7D 8D 9D TD TC 7H", "turned": "7H"}
    player = Player(RINJONAS, tmp_path, rules="trickless_forfeits=true", start=start)
    player.act("move", move=next(m for m in player.moves if "TD" in m and "TC" in m))
    player.play_deal()
    (outcome,) = player.state["outcomes"]
    assert outcome["title"] == "You take 0 points in 0 tricks"
    assert "worth 20, which are forfeited for taking no trick" in " ".join(outcome["lines"])
    assert "10 are for its being the last" in player.state["frames"][-1]["said"]
    assert "is a dash" in player.state["paper"]["footnote"]


def test_a_sitting_adds_up_finished_matches_until_a_long_break(tmp_path):
    player, margins = Player(GIN, tmp_path, rules=SHORT[GIN]), []
    for seed in (1, 2):
        player.here("new", against=["simple"], rules=player.state["rules"], seed=seed)
        player.look()
        player.play_match()
        margins.append(player.record["totals"][0] - player.record["totals"][1])
    player.here("again")
    player.look()
    player.play_match()
    both = {"matches": 2, "points": sum(margins), "stake": sum(margins), "money": sum(margins) / 2}
    assert account(player.logbook, 0.5) == both
    first = player.logbook.all_notes()[-1]
    first.touched = "2020-01-01T20:00:00"
    player.logbook.save(first)
    assert account(player.logbook, 0.5)["points"] == margins[1]


@pytest.mark.verify
@GAMES
def test_each_level_beats_the_one_below(game):
    verbs, levels = verbs_of(game.name), [*by_level(game), game.strongest]
    size = 2_000 if game is GIN else 24_000
    for weaker, stronger in pairwise(levels):
        assert verbs.compare(stronger, weaker, matches=size, seed=1).metrics[game.stake].low > 0


def test_a_club_is_a_folder_of_strategy_files(tmp_path):
    with pytest.raises(InputError, match="has no strategy files"):
        gin.play(club=tmp_path)
    for name in ("Bo", "Cy"):
        (tmp_path / f"{name}.TOML").write_text(f'name = "{name}"\nbase = "simple"\n', "utf-8")
    assert [each.name for each in read_club(GIN, [tmp_path, "expert"])] == ["Bo", "Cy", "expert"]
    with pytest.raises(InputError, match="two of the club are called 'Bo'"):
        rinjonas.play(club=[tmp_path, tmp_path / "Bo.TOML"])

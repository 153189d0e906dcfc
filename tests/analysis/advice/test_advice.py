"""`advise`, `decide`, `decisions`, and `review`, as users call them."""

import io
import json
import subprocess
import sys

import pandas as pd
import pytest
from matplotlib.figure import Figure

from analysis import gin, rinjonas
from analysis.advice.worlds import ADVICE
from analysis.cli import run
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.output.text import TEXT_WIDTH
from analysis.rinjonas.game import RINJONAS
from tests import ROOT

MAY_KNOCK = "QS QH QD 9C 6S 6H 6D 4C 3D 2S AH"
TEN_CARDS = "7H 8H 9H KS KC 2C 3C 4C 6S QD"
DEALERS_TWELVE = "JH AH 9H 7H AS TS 8S TC 7C KD QD 8D"
SHORT_MATCH = "eaai:max_hands=2"
QUICK = {"worlds": 60, "seed": 1}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CARDLAB_QUIET", "1")


def check_shown(result):
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()
    text = str(result)
    assert max(map(len, text.splitlines())) <= TEXT_WIDTH
    for words in ("seed 1", "who the opponents may be", "master against players of all kinds"):
        assert words in " ".join(text.split())
    assert "<table>" in result._repr_html_()
    assert result.plot(Figure().subplots()).get_xlabel()


def test_gin_advice_has_each_discard_with_and_without_a_knock():
    result = gin.advise(MAY_KNOCK, rules="eaai", **QUICK)
    moves = result.to_dict()["moves"]
    assert {(*each["cards"], each["knock"]) for each in moves} == {
        *((card, False) for card in MAY_KNOCK.split()),
        ("9C", True),
    }
    assert (moves[0]["cards"], moves[0]["knock"]) == (["9C"], True)
    assert all(each["low"] < each["mean"] < each["high"] for each in moves)
    assert list(result.frame["move"]) == [each["move"] for each in moves]
    assert "first turn" in str(result)
    held = result.to_dict()["hidden_cards"]["opponent"]
    assert sum(each["mean"] for each in held.values()) == pytest.approx(10)
    assert not held.keys() & set(MAY_KNOCK.split())
    check_shown(result)


@pytest.mark.parametrize(
    ("rules", "move", "bonus"),
    [("modern", "meld all eleven", 31), ("modern:big_gin_bonus=0", "discard 2C and go gin", 25)],
)
def test_an_eleven_card_gin_is_one_move_without_a_discard(rules, move, bonus):
    cards, theirs = "7H 8H 9H KS KC KD 2C 3C 4C 5C 6C", "AS 2S 3S 5D 6D 7D JS JH JC 9S"
    known = {"stock": 10, "they_took": theirs, "rules": rules}
    result = gin.advise(cards, metric="hand_points", against="expert", **known, **QUICK)
    assert (result.moves[0].move, result.moves[0].value.mean) == (move, bonus + 9)
    assert len({each.move for each in result.moves}) == len(result.moves)
    decided = {gin.decide("simple", cards, **known, seed=seed).move for seed in range(9)}
    assert move in decided <= {each.move for each in result.moves}


def test_the_order_of_discards_is_repeated():
    result = gin.decide("simple", TEN_CARDS, their_discards="TS ? 2D 5S")
    assert "The opponent threw: TS ? 2D 5S" in str(result)
    assert "interval" not in str(result)


def test_a_console_without_the_sign_still_shows_intervals_apart(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [sys.executable, "-m", "analysis", "gin", "advise", MAY_KNOCK, "--worlds", "9"]
    printed = subprocess.check_output(command, text=True, cwd=ROOT)
    assert " +-" in printed
    assert "\\" not in printed


def test_a_sheet_makes_the_match_the_stake():
    behind, ahead = (
        gin.advise(TEN_CARDS, upcard="KD", turn=3, sheet=f"{who}:90", rules="eaai", **QUICK)
        for who in ("them", "me")
    )
    assert behind.to_dict()["metric"] == "points"
    assert behind.moves[0].move == ahead.moves[0].move == "take KD"
    assert behind.moves[0].reasons["win_rate"].high < 0.5 < ahead.moves[0].reasons["win_rate"].low
    check_shown(behind)


def test_small_stakes_are_measured_more_finely_than_asked():
    result = gin.advise(MAY_KNOCK, sheet="me:10", rules="eaai", precision=12, seed=1)
    assert result.moves[1].noise < 4
    assert result.moves[1].worlds > result.moves[-1].worlds


def test_rinjonas_advice_has_each_legal_pair():
    result = rinjonas.advise(DEALERS_TWELVE, turned="9H", **QUICK)
    pairs = {frozenset(each["cards"]) for each in result.to_dict()["moves"]}
    assert len(pairs) == 9 * 8 // 2
    assert not set().union(*pairs) & {"JH", "AH", "AS"}
    check_shown(result)


@pytest.mark.parametrize(
    ("command", "in_python"),
    [
        (
            f"gin advise {TEN_CARDS} --upcard KD --turn 3 --against simple --worlds 60",
            lambda: gin.advise(TEN_CARDS, upcard="KD", turn=3, against="simple", **QUICK),
        ),
        (
            f"rinjonas decide expert {DEALERS_TWELVE} --turned 9H",
            lambda: rinjonas.decide("expert", DEALERS_TWELVE, turned="9H", seed=1),
        ),
    ],
)
def test_commands_print_what_python_returns(capsys, command, in_python):
    assert run([*command.split(), "--seed", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == in_python().to_dict()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("gin advise", "give the cards of a hand, or a record"),
        (f"gin advise {MAY_KNOCK} --rollouts search", "too slow to play in them"),
        (f"gin advise {MAY_KNOCK} --metric cents", "unknown metric 'cents'"),
        (f"gin advise {MAY_KNOCK} --worlds 1", "worlds must be at least 2"),
        (f"gin advise {MAY_KNOCK} --worlds 9 --precision 1", "not both"),
        (f"gin advise {MAY_KNOCK} --precision 0", "precision must be from"),
        (f"gin advise {MAY_KNOCK} --against simple --against expert", "one opponent, not 2"),
        (f"gin advise {MAY_KNOCK} --move 3", "give the record too"),
        (f"gin advise {MAY_KNOCK} --record game.txt", "leave out cards"),
        ("gin advise --record game.txt --move 1:2:3", "HAND:MOVE"),
        (f"gin advise {MAY_KNOCK} --discards 5S --discards=9D", "--discards is given 2 times"),
        (f"gin advise {TEN_CARDS} --their-discards 5S 9D", "'9D' stands apart"),
        (f"gin decide simple {TEN_CARDS} --upcard 5S 9D", "'9D' stands apart"),
        ("gin compare simple simple --rules eaai --rules columns=2", "--rules is given 2 times"),
        ("gin decisions knok", "did you mean 'knock'"),
        ("rinjonas review missing.txt", "cannot read 'missing.txt'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(capsys, command, message):
    assert run(command.split()) == 2
    assert message in capsys.readouterr().err


def test_a_misspelt_option_is_refused_in_python_too():
    with pytest.raises(InputError, match="did you mean 'they_took'"):
        gin.advise(MAY_KNOCK, theytook="5S")


def test_decide_makes_the_moves_of_a_replay():
    record = rinjonas.replay("expert", "heuristic", "simple", seed=3)
    deal, plays = record.to_dict()["deals"][1], record.frame.query("deal == 1")
    players = record.to_dict()["players"]
    laid = rinjonas.decide(players[deal["dealer"]], record=record, move="1:0")
    assert set(laid.cards) == set(deal["discards"])
    for number, play in enumerate(plays.itertuples(), 1):
        assert rinjonas.decide(players[play.seat], record=record, move=f"1:{number}").cards == [
            play.card
        ]


def test_decide_answers_a_stream_line_by_line(capsys, monkeypatch):
    asked = [{"cards": TEN_CARDS, "upcard": "KD"}, {"cards": "AS AS"}, [], {"cards": MAY_KNOCK}]
    lines = [*map(json.dumps, asked), "not json", '{"cards": 5}', '{"cards": "AS", "x": 1}']
    monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode("utf-8-sig")))
    )
    assert run(["gin", "decide", "simple", "--stream", "--rules", "eaai"]) == 0
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [each.get("move") for each in answers[:4]] == [
        "take KD",
        None,
        None,
        "discard 9C and knock",
    ]
    assert ["error" in each for each in answers] == [False, True, True, False, True, True, True]


@pytest.mark.parametrize(
    ("verbs", "kind"),
    [(verbs, k) for verbs, game in ((gin, GIN), (rinjonas, RINJONAS)) for k in game[ADVICE].KINDS],
)
def test_decisions_are_tidy_and_repeatable(verbs, kind):
    rows = verbs.decisions(kind, positions=8, worlds=4, seed=1, workers=1)
    positions = rows.groupby("position")
    assert list(positions.groups) == list(range(8))
    assert (positions[["played", "best"]].sum() == 1).all(axis=None)
    assert (positions.size() > 1).all()
    best = rows[rows.best].set_index("position").value
    assert rows.gap.to_numpy() == pytest.approx(rows.value - rows.position.map(best))
    assert rows.attrs["seed"] == 1
    verbs.decisions(kind, positions=5, worlds=4, seed=1, workers=2, out="rows.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet("rows.parquet"), rows[rows.position < 5])


@pytest.mark.verify
@pytest.mark.parametrize(
    ("verbs", "players", "rules"),
    [(gin, ("random", "expert"), SHORT_MATCH), (rinjonas, ("random", "expert", "expert"), None)],
)
def test_review_finds_the_careless_player(verbs, players, rules):
    result = verbs.review(verbs.replay(*players, seed=2, rules=rules), worlds=100, seed=1)
    data = result.to_dict()
    careless, *others = (player["loss_per_decision"] for player in data["players"])
    assert all(careless["low"] > other["high"] for other in others)
    assert data["worst"][0]["seat"] == 0
    assert len(result.frame) == sum(player["decisions"] for player in data["players"])
    check_shown(result)


def test_review_of_one_player_gives_that_players_rows():
    record = rinjonas.replay("random", "simple", "expert", seed=2)
    everyone, one = (rinjonas.review(record, player=p, worlds=5, seed=1) for p in (None, "simple"))
    assert one.to_dict()["decisions"] == [
        row for row in everyone.to_dict()["decisions"] if row["seat"] == 1
    ]


def test_a_page_of_advice_names_the_command_that_repeats_it(tmp_path):
    rinjonas.advise(DEALERS_TWELVE, turned="9H", worlds=20, seed=1, report="advice.html")
    page = (tmp_path / "advice.html").read_text(encoding="utf-8")
    assert "--turned 9H --worlds 20 --seed 1" in page or "--worlds 20 --seed 1 --turned 9H" in page

"""Matches at the table: their records, their starts, and taking them up again."""

import json
import random
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from analysis import gin, rinjonas
from analysis.blocks import CARD
from analysis.gin.game import GIN
from analysis.model.games import verbs_of
from analysis.reading.records.read_record import read_record
from analysis.reading.records.recorded_positions import decision_at
from analysis.rinjonas.game import RINJONAS
from tests.analysis.practice.player import GAMES, KNOCKING_HAND, SHORT, Player
from tests.referee import gin as gin_referee
from tests.referee import rinjonas as rinjonas_referee

REFEREES = {GIN: gin_referee, RINJONAS: rinjonas_referee}
SEED = 987_654_321
FOLLOWING = {"cards": "JD 7D 8D 7H AS TS KS 9S 8S 7S", "turned": "9H", "played": "AD"}


@pytest.fixture(autouse=True)
def a_hasty_tutor(monkeypatch):
    """Its figures are no concern here."""
    for name, size in (("_RACE", 50), ("_FEWEST_WORLDS", 2), ("_LOOSER_THAN_ADVICE", 10**6)):
        monkeypatch.setattr(f"analysis.practice.tutor.{name}", size)


@pytest.mark.parametrize(
    ("game", "against", "rules"),
    [
        (GIN, "expert", "hollywood:target=50"),
        (GIN, "random", "oklahoma:spade_doubles=true,max_hands=2,last_discard_knock=true"),
        (GIN, "simple", "modern:max_turns=6,max_hands=3"),
        (GIN, "search:budget=20", "standard:target=1"),
        (RINJONAS, "expert", None),
        (RINJONAS, "random", "reunion:ten_low=true,at_most_one_ten=true,trickless_forfeits=true"),
    ],
    ids=str,
)
def test_the_record_passes_replay_after_every_move_and_the_referee_at_the_end(
    tmp_path, game, against, rules
):
    player, chance = Player(game, tmp_path, against, rules), random.Random(1)
    while not player.state["is_over"]:
        replayed = verbs_of(game.name).replay(record=player.state["file"]).to_dict()
        if player.state["asking"] and len(player.moves) > 1:
            position, _ = decision_at(read_record(game, replayed))
            assert {position.label(move) for move in position.moves} <= set(player.moves)
        player.step(chance)
    REFEREES[game].check(player.record)
    assert verbs_of(game.name).replay(record=player.state["file"]).to_dict() == player.record
    assert [path.name for path in tmp_path.glob("[!.]*")] == [Path(player.state["file"]).name]


@GAMES
def test_whoever_plays_as_a_strategy_gets_the_match_that_replay_shows(tmp_path, game):
    verbs, player = verbs_of(game.name), Player(game, tmp_path, "expert", SHORT[game], seed=5)
    while not player.state["is_over"]:
        if player.state["asking"] is None:
            player.act("next")
        elif len(player.moves) == 1:
            player.act("move", move=player.moves[0])
        else:
            player.act("move", move=verbs.decide("expert", record=player.record).move)
    simulated = verbs.replay(*["expert"] * game.seats, seed=5, rules=SHORT[game]).to_dict()
    assert player.record[f"{game.deal}s"] == simulated[f"{game.deal}s"]


def known_cards(game, deal):
    if game is GIN:
        moves = deal["moves"]
        seen = [each.get("card") for each in moves if each["seat"] == 0 or each["draw"] == "pile"]
        return {*deal["cards"][0], deal["upcard"], *seen, *(each.get("discard") for each in moves)}
    return {*deal["hands"][0], deal["turned"], *deal["plays"]}


def cards_in(reply):
    text = json.dumps(reply, ensure_ascii=False)
    drawn = (card.replace("10", "T") for card in CARD.findall(text))
    named = (card.translate(str.maketrans("♣♦♥♠", "CDHS")) for card in drawn)
    return {*re.findall(r"\b[2-9TJQKA][CDHS]\b", text), *named}


@GAMES
def test_no_message_holds_a_card_or_the_seed_too_early(tmp_path, game):
    player, chance = Player(game, tmp_path, rules=SHORT[game], seed=SEED), random.Random(2)
    while not player.state["is_over"]:
        if player.state["asking"]:
            deal = player.state["deal"]
            for do in ("review", "steps", "again"):
                assert (
                    "still being played"
                    in player.send(do, at=player.state["at"], deal=deal)["error"]
                )
            hidden = cards_in([player.state, player.look()]) - known_cards(
                game, player.record[f"{game.deal}s"][-1]
            )
            assert hidden == set()
        elif player.state["deal"] == 0:
            player.here("review", deal=0), player.here("steps", deal=0)
            player.ask("offer"), player.ask("rules"), player.ask("progress")
        player.step(chance)
    assert player.state["deal"] > 0
    assert str(SEED) not in json.dumps(player.heard[:-1])
    assert player.state["seed"] == str(SEED)


@GAMES
def test_a_match_is_taken_up_at_any_moment_as_if_it_had_gone_on(tmp_path, game):
    """`random` draws on its stream at every move, so that has to be restored too."""
    setting = {"against": "random", "rules": "max_turns=8,max_hands=2" if game is GIN else None}
    steady, chance = Player(game, tmp_path / "steady", **setting), random.Random(3)
    steady.play_match(3)
    player = Player(game, tmp_path / "broken", **setting)
    while not player.state["is_over"]:
        before = player.state
        if player.record and random.Random(before["at"][-2:]).random() < 0.3:
            player = Player(game, tmp_path / "broken", **setting)
            assert [player.state[key] for key in ("at", "scene")] == [before["at"], before["scene"]]
        player.step(chance)
    assert player.record == steady.record


def test_other_options_begin_a_new_match_and_the_old_one_can_be_opened(tmp_path):
    first = Player(GIN, tmp_path)
    first.step(random.Random(0))
    second = Player(GIN, tmp_path, against="heuristic")
    assert second.state["match"] != first.state["match"]
    untouched = Path(second.state["file"])
    second.here("open", match=first.state["match"])
    assert second.look()["scene"] == first.state["scene"]
    assert not untouched.exists()


def test_a_match_chosen_on_the_page_is_the_one_that_is_taken_up(tmp_path):
    player = Player(GIN, tmp_path)
    player.step(random.Random(0))
    player.here("new", against=["heuristic"], rules="standard", changes={"target": "50"})
    assert player.look()["rules"] == "standard:target=50"
    assert Player(GIN, tmp_path).state["at"] == player.state["at"]


def test_two_tables_in_one_folder_do_not_undo_each_others_moves(tmp_path):
    first, second = Player(RINJONAS, tmp_path), Player(RINJONAS, tmp_path)
    late = second.moves[-1]
    first.act("move", move=first.moves[0])
    assert second.send("move", at=second.state["at"], move=late)["is_stale"]
    assert second.look()["scene"] == first.state["scene"]


def test_a_move_that_cannot_be_saved_is_not_made(tmp_path, monkeypatch):
    player = Player(RINJONAS, tmp_path)
    before, record = player.state, player.record
    with monkeypatch.context() as full:
        full.setattr("os.fsync", lambda _: (_ for _ in ()).throw(OSError(28, "full")))
        assert (
            "no space left" in player.send("move", at=before["at"], move=player.moves[0])["error"]
        )
    assert (player.look()["scene"], player.record) == (before["scene"], record)
    player.act("move", move=player.moves[0])


def test_a_strategy_that_fails_gives_away_neither_its_cards_nor_the_seed(tmp_path, capsys):
    @gin.replaces("discard", base="simple", python=True)
    def broken(view):
        return 63

    start = {"cards": KNOCKING_HAND[:-3], "upcard": "QD", "dealer": "them"}
    player = Player(GIN, tmp_path, broken, seed=SEED, start=start)
    player.act("move", move="take QD")
    before = player.state
    refusal = player.send("move", at=before["at"], move="discard 6S")
    assert "failed" in refusal["error"]
    assert not cards_in(refusal)
    assert str(SEED) not in refusal["error"]
    assert "discarded 63, which is no card" in capsys.readouterr().err
    assert player.look()["scene"] == before["scene"]


@pytest.mark.parametrize(
    ("move", "points"), [("meld all eleven", 31), ("discard AS and go gin", 25)]
)
def test_both_kinds_of_gin_are_scored_and_recorded(tmp_path, move, points):
    start = {"cards": "AS 2S 3S 4S 5S 9H 9D 9C JD QD KD", "drawn": "5S"}
    player = Player(GIN, tmp_path, rules="modern", start=start)
    player.act("move", move=move)
    (hand,) = gin.replay(record=player.state["file"]).to_dict()["hands"]
    assert hand["points"][0] == points + hand["deadwood"][1]


@GAMES
def test_a_deal_is_played_again_with_its_cards_and_score_but_apart(tmp_path, game):
    player, word = Player(game, tmp_path), f"{game.deal}s"
    player.play_deal()
    opening = player.act("next")
    player.play_deal(1)
    match = player.state
    player.here("again", deal=1)
    assert player.look()["scene"] == opening["scene"]
    player.play_deal(2)
    assert player.state["is_over"]
    assert set(player.here("review", deal=0)["by_aid"]) == {"seen before"}
    assert len(verbs_of(game.name).replay(record=player.state["file"]).to_dict()[word]) == 1
    assert Path(player.state["file"]).parent == tmp_path / "again"
    player.here("open", match=player.state["source"])
    assert player.look()["at"] == match["at"]


GIN_STARTS = [
    {"head_start": "them:20"},
    {"head_start": "me:10/0/30", "sheet": "me:7 them:12"},
    {"cards": "7H 8H 9H", "sheet": "me:37 me:12 them:16"},
    {"sheet": "me:70/33/12 them:16", "dealer": "me"},
    {"cards": KNOCKING_HAND},
    {"cards": KNOCKING_HAND, "taken": "KD", "turn": 4, "they_took": "5S"},
    {"cards": KNOCKING_HAND[:-3], "upcard": "5D", "dealer": "me"},
    {"cards": KNOCKING_HAND[:-3], "upcard": "5D", "turn": 9, "stock": 20, "i_took": "8H"},
    {"cards": KNOCKING_HAND[:-3], "their_discards": "QH ? TD", "my_discards": "JS QC"},
    {"cards": KNOCKING_HAND, "first_upcard": "5S", "turn": 3, "rules": "oklahoma"},
]
RINJONAS_STARTS = [
    {"cards": "JH JD", "turned": "9H", "dealer": "left", "totals": "70,50,30", "fines": 5},
    {"cards": "JH AH 9H 7H AS TS 8S TC 7C KD QD 8D", "turned": "9H"},
]


@pytest.mark.parametrize(
    ("game", "start"),
    [*((GIN, each) for each in GIN_STARTS), *((RINJONAS, each) for each in RINJONAS_STARTS)],
    ids=lambda each: "+".join(each) if isinstance(each, dict) else each.name,
)
def test_a_match_begins_at_a_start(tmp_path, game, start):
    player = Player(game, tmp_path, start=start)
    asked = verbs_of(game.name).position(**start).to_dict()["position"]
    met = decision_at(read_record(game, player.record))[0].to_dict()["position"]
    assert set(asked["cards"]) <= set(met["cards"])
    for key in ("stock", "turn", "taken", "knock_limit", "turned", "totals", "fines"):
        assert met.get(key) == asked.get(key, met.get(key)), key
    assert set(asked.get("pile", ())) <= set(met.get("pile", ()))
    if start.keys() & {"sheet", "head_start"}:
        assert met["sheet"]["totals"] == asked["sheet"]["totals"]
    player.play_deal()
    verbs_of(game.name).replay(record=player.state["file"])


@pytest.mark.parametrize(
    ("verbs", "game"), [(gin, GIN), (rinjonas, RINJONAS)], ids=["gin", "rinjonas"]
)
def test_a_match_begins_at_any_move_of_a_record(tmp_path, verbs, game):
    record = verbs.replay(*["heuristic"] * game.seats, seed=3).to_dict()
    for move in ("0:0", "0:1", "0:2", "1:3", "2:7"):
        player = Player(
            game, tmp_path / move.replace(":", "-"), start={"record": record, "move": move}
        )
        met = decision_at(read_record(game, player.record))[0].to_dict()["position"]
        assert met == decision_at(read_record(game, record), *move.split(":"))[0].to_dict()[
            "position"
        ] | ({"sheet": met["sheet"]} if game is GIN and move[0] == "0" else {})


IN_MID_PLAY = pytest.mark.parametrize(
    ("game", "start"),
    [
        (GIN, {"cards": KNOCKING_HAND, "turn": 4, "they_took": "5S", "sheet": "me:70/33 them:16"}),
        (RINJONAS, FOLLOWING | {"totals": "70,50,30", "fines": 5}),
    ],
    ids=["gin", "rinjonas"],
)


def test_the_table_makes_up_no_turns_cards_or_hands_won(tmp_path):
    start = {"cards": KNOCKING_HAND, "turn": 4, "their_discards": "QH", "sheet": "me:70/33 them:16"}
    player = Player(GIN, tmp_path, start=start)
    (hand,) = player.record["hands"]
    assert (hand["moves"], hand["position"]["pile"], hand["position"]["turns"]) == ([], ["QH"], 6)
    assert player.record["sheet"]["totals"] == [[70, 33, 0], [16, 0, 0]]
    assert "before" not in player.record
    assert (player.state["scene"]["pile"], player.state["scene"]["drawn"]) == (["QH"], None)
    assert player.state["paper"]["entries"] == [("", 70, 16, 33, "", "", "")]


@IN_MID_PLAY
def test_every_verb_reads_a_match_from_a_position(tmp_path, game, start):
    verbs, player = verbs_of(game.name), Player(game, tmp_path, start=start)
    asked = verbs.advise(record=player.state["file"], seed=1, worlds=20).to_dict()["position"]
    assert asked == verbs.position(**start).to_dict()["position"]
    player.play_deal()
    mine = player.here("review", deal=0)["by_aid"]["unaided"]["decisions"]
    reviewed = verbs.review(player.state["file"], player=0, worlds=20, seed=1).frame
    assert len(reviewed) == mine
    player.play_match()
    assert player.record["format"] == 2
    verbs.replay(record=player.state["file"], out=tmp_path / "again.txt")
    assert verbs.replay(record=tmp_path / "again.txt").to_dict() == player.record
    luck = verbs.luck(player.state["file"], worlds=20, seed=1)
    assert f"1 {game.deal} begun at a position" in luck.to_dict()["left_out"]
    assert luck.frame[game.deal].min() == 1


@IN_MID_PLAY
@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_match_from_a_position_is_taken_up(tmp_path, game, start, is_damaged):
    steady, player = (Player(game, tmp_path / name, "random", start=start) for name in "ab")
    for each in (steady, player):
        each.act("move", move=each.moves[-1])
    if is_damaged:
        next(tmp_path.glob("b/.table/*/*.notes")).write_text("")
    name, player = player.state["match"], Player(game, tmp_path / "b", "random", start=start)
    if is_damaged:
        player.here("open", match=name)
    assert (player.look()["match"], player.state["scene"]) == (name, steady.state["scene"])
    steady.play_deal(), player.play_deal()
    assert player.record == steady.record


@IN_MID_PLAY
def test_a_match_from_a_position_is_played_again(tmp_path, game, start):
    player = Player(game, tmp_path, start=start)
    match, openings = player.state["match"], [player.state]
    player.play_deal()
    assert player.here("steps", deal=0)["steps"][-1]["scene"] == player.state["scene"]
    openings.append(player.act("next"))
    player.play_deal()
    for deal, opening in enumerate(openings):
        player.here("again", deal=deal)
        assert player.look()["scene"] == opening["scene"]
        assert player.state["paper"]["sums"] == opening["paper"]["sums"]
        player.play_deal(1)
        verbs_of(game.name).replay(record=player.state["file"])
        player.here("open", match=match)
        player.look()


def test_the_last_discard_can_be_taken_to_knock_or_left(tmp_path):
    start = {"cards": KNOCKING_HAND[:-3], "upcard": "AD", "stock": 2}
    outcomes = {"discard 6S and knock": {"knock", "undercut"}, "discard 6S": {"dead"}}
    for move, possible in outcomes.items():
        player = Player(GIN, tmp_path / move, rules="last_discard_knock=true", start=start)
        assert "the hand dies unless you knock now" in player.state["asking"]["task"]
        player.act("move", move=move)
        assert gin.replay(record=player.record).to_dict()["hands"][0]["outcome"] in possible
        assert player.here("review", deal=0)["by_aid"]["unaided"]["decisions"] == 1


@pytest.mark.parametrize(
    ("game", "start", "what", "why"),
    [
        (GIN, {"cards": KNOCKING_HAND, "taken": "QD"}, "discard QD", "just taken Q♦"),
        (GIN, {"cards": KNOCKING_HAND[:-3], "upcard": "QD"}, "discard 6S", "Draw first"),
        (GIN, {"cards": KNOCKING_HAND[:-3], "upcard": "QD"}, "draw from the stock", "have passed"),
        (RINJONAS, FOLLOWING, "play JD", "must follow suit. J♦ is the left bower"),
        (RINJONAS, FOLLOWING | {"played": "AC"}, "play 7D", "With no clubs, you must play a trump"),
    ],
)
def test_the_table_says_why_a_move_cannot_be_made(tmp_path, game, start, what, why):
    player = Player(game, tmp_path, start=start)
    assert why in player.send("move", at=player.state["at"], move=what)["error"]


@GAMES
@pytest.mark.parametrize(
    "damage",
    [
        {"opponents": []},
        {"opponents": [{"name": "simple"}] * 9},
        {"answers": [[99]]},
        {"rules": 5},
        {},
    ],
    ids=str,
)
def test_a_match_with_damaged_notes_goes_on_from_its_record(tmp_path, game, damage):
    player, chance = Player(game, tmp_path, "expert"), random.Random(1)
    player.play_deal()
    for _ in range(4):
        player.step(chance)
    (path,) = tmp_path.glob(".table/*/*.notes")
    kept = json.loads(path.read_text())
    path.write_text(json.dumps(kept | {"notes": kept["notes"] | damage}) if damage else "")
    again = Player(game, tmp_path, "expert")
    assert (again.state["file"], again.state["scene"]) == (
        player.state["file"],
        player.state["scene"],
    )
    assert again.record == player.record


@GAMES
def test_of_two_tables_that_move_at_once_one_is_refused(tmp_path, game):
    players = [Player(game, tmp_path) for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        for _ in range(6):
            if not all(each.look()["asking"] for each in players):
                break
            sent = [
                pool.submit(each.send, "move", at=each.state["at"], move=each.moves[-place])
                for place, each in enumerate(players)
            ]
            assert sorted("done" in each.result() for each in sent) == [False, True]
            assert players[0].look()["scene"] == players[1].look()["scene"]

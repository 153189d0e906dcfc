"""Records: they give the engine's own views, in either form, and impossible ones are refused."""

import copy
import json
import re
from pathlib import Path
from random import Random

import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.model.games import game_named
from analysis.reading.records.read_record import read_record
from analysis.reading.records.recorded_positions import decision_at, played_moves, seat_of
from analysis.reading.records.source import MAX_BYTES, MAX_LINES, MAX_NESTING
from analysis.rinjonas.game import RINJONAS
from analysis.scoring.record_files import file_contents
from simcore.cards import NUMBERS
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE
from simcore.rinjonas.view import LEAD
from tests import ROOT
from tests.analysis.reading.engine_views import engine_steps, fields
from tests.manual.pages import page
from tests.simcore.test_refereed_matches import RULES, grabber, last_minute

FIXTURES = ROOT / "tests" / "released" / "format-1" / "records"
MANUAL = page("tasks/record.md") + page("reference/records.md")
*_DEALT, AT_A_POSITION = re.findall(r'.txt"\n(game .*?)```', MANUAL, re.S)
BY_HAND = dict(zip((GIN, RINJONAS), _DEALT, strict=True))
VERBS = {GIN: gin, RINJONAS: rinjonas}
READ = {
    game: lambda source, rules=None, verbs=verbs: verbs.replay(record=source, rules=rules)
    for game, verbs in VERBS.items()
}
PLAYERS = {GIN: ("simple", "heuristic"), RINJONAS: ("random", "simple", "random")}
games = pytest.mark.parametrize("game", VERBS, ids=lambda game: game.name)


def fixture(game, ending):
    return (FIXTURES / f"{game.name}-1{ending}").read_text("utf-8")


def checked(replay):
    return read_record(game_named(replay.to_dict()["game"]), replay)


def moves_in(replay):
    return list(played_moves(checked(replay)))


def as_text(record, ending=".txt"):
    return file_contents(checked(record), ending).decode()


def assert_round_trips(game, record):
    for ending in (".txt", ".json"):
        assert READ[game](as_text(record, ending)).to_dict() == record.to_dict()


def engine_moments(game, players, rules, match):
    for logged, steps in engine_steps(game, players, rules, 1, match):
        for at, step in enumerate(steps):
            if step.view is None or (game is GIN and step.decision == KNOCK_NOW):
                continue
            move = (step.move,)
            if game is GIN and step.decision == DISCARD:
                move += (steps[at + 1].move,)
                # Which card is picked up again, in an eleven-card gin or a dead hand, is not kept.
                last_call = step.view["stock"] == 2 and step.view["upcard"] < 0 and not move[1]
                if last_call or logged["threw"][step.view["turns"]] < 0:
                    move = None
            yield int(logged["number"]), step.decision, fields(step.view), move


def assert_gives_the_engines_views(game, players, rules, match=0):
    record = VERBS[game].replay(*players, rules=rules, seed=1, match=match)
    expected = engine_moments(game, players, rules, match)
    for moment, (deal, decision, view, move) in zip(moves_in(record), expected, strict=True):
        assert (moment.deal, moment.position.decision) == (deal, decision)
        assert fields(moment.position.view) == view
        assert move in (None, moment.move)
    assert READ[game](as_text(record)).to_dict() == record.to_dict()
    return record


@pytest.mark.parametrize(("game", "rules"), RULES)
def test_moments_are_the_engines_views_under_every_switch(game, rules):
    short = {"max_hands": 3} if game is GIN else {}
    rules = VERBS[game].rules(rules, **short)
    assert_gives_the_engines_views(game, PLAYERS[game], rules, match=len(rules.name))


@pytest.mark.parametrize(
    ("players", "rules", "outcomes"),
    [
        ((last_minute, last_minute), "last_discard_knock=true,max_hands=8", {"dead", "gin"}),
        ((grabber, grabber), "max_turns=9,max_hands=2", {"stalled"}),
        (("simple", "simple"), "hollywood", {"knock"}),
    ],
)
def test_rare_endings_and_whole_matches(players, rules, outcomes):
    record = assert_gives_the_engines_views(GIN, players, rules)
    assert outcomes <= {hand["outcome"] for hand in record.to_dict()["hands"]}
    assert_one_side_is_enough(record, shows=False)
    assert_one_side_is_enough(record, shows=True)


def assert_one_side_is_enough(record, shows):
    told = record.to_dict()
    for hand in told["hands"]:
        hand["cards"][1] = ["?"]
        for move in hand["moves"]:
            if move["seat"] == 1 and move["draw"] == "stock":
                move["card"] = "?"
            if not shows:
                move.pop("spread", None), move.pop("layoffs", None)
        if not shows:
            del hand["final"], hand["deadwood"], hand["outcome"]
    partial = READ[GIN](told)
    assert_round_trips(GIN, partial)
    assert repr(partial).splitlines()[-1] == repr(record).splitlines()[-1]
    mine = [each for each in moves_in(record) if each.position.view["seat"] == 0]
    for seen, true in zip(moves_in(partial), mine, strict=True):
        assert seen._replace(position=None) == true._replace(position=None)
        assert fields(seen.position.view) == fields(true.position.view)


@pytest.mark.parametrize("played", range(0, 31, 5))
@pytest.mark.parametrize("seat", range(3))
def test_a_rinjonas_deal_broken_off_with_one_hand_known(seat, played):
    whole = rinjonas.replay(*PLAYERS[RINJONAS], rules="at_most_one_ten=1", seed=2, match=played)
    deal = whole.to_dict()["deals"][0]
    told = {key: deal[key] for key in ("dealer", "turned")} | {"plays": deal["plays"][:played]}
    told["hands"] = [cards if at == seat else "?" for at, cards in enumerate(deal["hands"])]
    told["discards"] = deal["discards"] if seat == deal["dealer"] else "?"
    partial = READ[RINJONAS]({"format": 1, "rules": "at_most_one_ten=1", "deals": [told]})
    assert_round_trips(RINJONAS, partial)
    true = {each.number: each.position.view for each in moves_in(whole) if each.deal == 0}
    seen = {each.number: fields(each.position.view) for each in moves_in(partial)}
    assert seen == {number: fields(true[number]) for number in seen}
    assert {n for n in range(played + 1) if true[n]["seat"] == seat or played == 30} <= seen.keys()


def test_earlier_fines_are_banked():
    record = READ[RINJONAS](fixture(RINJONAS, ".txt"))
    deals = record.to_dict()["deals"]
    fined = [
        sum(deal[key][seat] for deal in deals[:2] for key in ("bower_fines", "trickless_fines"))
        for seat in range(3)
    ]
    last = [each.position for each in moves_in(record) if each.deal == 2]
    assert any(fined)
    assert [each.banked for each in last] == [fined[each.view["seat"]] for each in last]


@games
@pytest.mark.parametrize("ending", [".txt", ".json"])
def test_format_1_still_opens(game, ending):
    record = READ[game](FIXTURES / f"{game.name}-1{ending}").to_dict()
    stored = json.loads(fixture(game, ".json"))
    assert record["rules"].items() >= stored.pop("rules").items()
    assert {key: record[key] for key in stored} == stored


def only(data, keys):
    if isinstance(data, list):
        return [only(each, keys) for each in data]
    if isinstance(data, dict):
        return {key: only(value, keys) for key, value in data.items() if key in keys}
    return data


@games
def test_what_follows_from_the_moves_may_be_left_out(game):
    keys = "format players hands dealer cards upcard moves seat draw card discard knock"
    stored = json.loads(fixture(game, ".json"))
    bare = only(stored, f"{keys} deals turned discards plays".split()) | {"rules": stored["rules"]}
    assert READ[game](bare).to_dict()[f"{game.deal}s"] == stored[f"{game.deal}s"]


@games
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", [".txt", ".json"])
def test_files_from_notepad(game, ending, encoding, tmp_path):
    (tmp_path / "saved").write_text(fixture(game, ending), encoding, newline="\r\n")
    assert READ[game](tmp_path / "saved") == READ[game](fixture(game, ending))


def test_the_manuals_gin_example():
    record = READ[GIN](BY_HAND[GIN])
    assert record.to_dict()["hands"][0]["points"] == [25 + 7 + 8 + 2 + 3, 0]
    assert [(each.deal, each.number, each.move) for each in moves_in(record)] == [
        *[(0, 1, (1,)), (0, 1, (NUMBERS["8H"], 0)), (0, 3, (1,)), (0, 3, (NUMBERS["5C"], 1))],
        *[(1, 0, (0,)), (1, 2, (0,))],
    ]
    pending, _ = decision_at(checked(record))
    assert (pending.decision, pending.view["drawn"]) == (DISCARD, NUMBERS["TS"])
    assert pending.view["sheet"]["totals"][:, 0].tolist() == [82, 16]
    assert decision_at(checked(record), 0, "3")[0].decision == DISCARD
    assert decision_at(checked(record), "0", 3, "draw")[0].decision == TAKE
    assert (seat_of(checked(record), "bo"), seat_of(checked(record), "0")) == (1, 0)
    assert "breaks off" in repr(record)
    assert_round_trips(GIN, record)


def test_the_manuals_rinjonas_example():
    record = READ[RINJONAS](BY_HAND[RINJONAS])
    pending, _ = decision_at(checked(record))
    assert (pending.decision, pending.banked, pending.scored) == (LEAD, 5, True)
    assert (pending.view["deal"], pending.view["points"].tolist()) == (1, [26, 0, 0])
    assert [each.number for each in moves_in(record)] == [1, 4]
    assert "4. JH led" in repr(record)
    assert len(record.frame) == 6
    assert_round_trips(RINJONAS, record)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ((0, 2), "falls to 'Bo', whose cards"),
        ((0, 9), "moves go from 0 to 3"),
        ((1, 0, "discard"), "no discard to choose at move 0"),
        ((None, 1), "name the hand"),
        ((2, 0), "at most 1"),
        ((0, 1, "drow"), "did you mean 'draw'"),
    ],
)
def test_a_move_that_cannot_be_asked_about(asked, cause):
    with pytest.raises(InputError, match=cause):
        decision_at(checked(READ[GIN](BY_HAND[GIN])), *asked)


@pytest.mark.parametrize(
    ("game", "old", "new"),
    [
        (GIN, "Ana takes 4S, discards 8H", "1) ANA: take\n  ana discard aštuonakė čirvų"),
        (GIN, "discards 5C, knocks", "and discards 5♣ and knocks."),
        (GIN, "Bo draws ?,", "seat 1 draws"),
        (GIN, "discards 5C, knocks", "discards 5C, gin"),
        (GIN, "discards 5C, knocks", "threw 5C and went gin"),
        (GIN, "?, discards KD", "?, discards ?"),
        (GIN, "Ana takes KD", "Ana picked up the upcard"),
        (GIN, "Ana takes 4S", "Ana draws 4S from the discard pile"),
        (GIN, "Bo draws ?,", "Bo drew a card from the stock and then"),
        (GIN, "Ana holds AS", "I am Ana\nI was dealt AS"),
        (GIN, "Ana holds AS", "I'm Ana\nMy hand: AS"),
        (GIN, "Ana holds AS", "Ana's cards are AS"),
        (GIN, "Bo passes\nAna takes", "I am Ana\nHe passed\nI took"),
        (GIN, "AS 2S 3S 9H 9D 9C JD", "SA.S2.S3.H9.D9.C9.DJ"),
        (GIN, "draws TS", "draws 0S"),
        (RINJONAS, "Ana plays AS", "I am Ana\nI led AS"),
        (GIN, "players Ana, Bo", "Players: Ana Bo # Friday"),
        (GIN, "\nBo deals", "Ana scores 45\nHand 1:\nBo deals\nBo holds ?"),
        (RINJONAS, "Ana plays AS\nBo plays 8S\nCy plays QS", "Cy discards ?\ntrick A♠, 8♠, Q♠"),
        (RINJONAS, "Ana plays AS", "Cy lays aside ? ?\nAna leads AS"),
        (RINJONAS, "trick JH", "Trick 2: JH"),
    ],
)
def test_other_ways_to_write_the_same(game, old, new):
    assert old in BY_HAND[game]
    assert READ[game](BY_HAND[game].replace(old, new)) == READ[game](BY_HAND[game])


@pytest.mark.parametrize(("ending", "points"), [("knocks", 31 + 20), ("discards AS, knocks", 45)])
def test_the_eleventh_card_counts_as_it_was_played(ending, points):
    text = BY_HAND[GIN].replace("standard", "modern").replace("5C 8H", "5S 8H")
    record = READ[GIN](text.replace("discards 5C, knocks", ending).replace("Ana:37 ", ""))
    assert record.to_dict()["hands"][0]["points"] == [points, 0]
    assert_round_trips(GIN, record)


def test_a_knock_by_an_unseen_hand_is_scored_as_written():
    old = re.search(r"KD\nAna takes KD.*?3H", BY_HAND[GIN], re.S)[0]
    text = BY_HAND[GIN].replace(old, "?, knocks\nBo scores 12").replace("Bo deals", "Ana deals")
    record = READ[GIN](text[: text.index("Ana passes")])
    assert record.to_dict()["totals"] == [37, 28]
    assert_round_trips(GIN, record)


@pytest.mark.parametrize(
    ("game", "old", "new", "cause"),
    [
        (
            GIN,
            "discards 8H",
            "discards 7H",
            "hand 0, move 1, line 10: seat 0 ('Ana') cannot discard",
        ),
        (GIN, "discards 8H", "discards 4S", "4S, which was just taken"),
        (GIN, "discards 8H", "discards 8H, knocks", "cannot knock with deadwood 25"),
        (GIN, "discards 5C, knocks", "knocks", "its result is unknown"),
        (GIN, "discards 5C, knocks", "discards AS, goes gin", "cannot count 0 deadwood"),
        (GIN, ", discards 8H", "", "move 2, line 11: seat 0 ('Ana') has not discarded"),
        (GIN, "Bo passes", "Ana passes", "move 0, line 9: it is the turn of seat 1"),
        (GIN, "Bo passes", "Bo draws ?, discards KS", "must pass the first upcard"),
        (GIN, "Bo draws ?, discards KD", "Bo passes", "only the first upcard"),
        (GIN, "?, discards KD", "?, discards 9H", "9H, which is held by seat 0"),
        (GIN, "upcard 4S", "upcard ?", "a card that all could see"),
        (GIN, "takes 4S", "takes 5S", "the upcard is 4S"),
        (GIN, "draws TS", "draws 2D", "hand 1, move 2, line 20: 2D cannot come from the stock"),
        (GIN, "upcard 4S", "upcard AS", "line 8: AS is dealt twice"),
        (GIN, "upcard 4S", "", "hand 0, line 6: 'upcard' is missing"),
        (GIN, "upcard 4S", "upcard 4S\nupcard 5S", "line 8 has already"),
        (GIN, "AS 2S 3S", "AS 2S", "expected 10 cards, not 9"),
        (GIN, "2H 3H", "2H 8H", "cannot hold 8H"),
        (GIN, "2H 3H", "2H 3H\nAna scores 44", "line 14: the moves give points [45, 0]"),
        (GIN, "Bo shows", "Bo scores 36 #", "cannot give the points [0, 36]"),
        (GIN, "Bo shows", "#", "its result is unknown"),
        (GIN, "Bo shows", "Bo holds", "'holds' gives the cards as dealt"),
        (GIN, "Bo shows", "Bo takes #", "already ended by the knock"),
        (GIN, "Bo deals", "Ana deals", "seat 1 ('Bo') deals now"),
        (GIN, "Ana:37", "Ana:67", "hand 1, line 15: the match is over"),
        (GIN, "Bo passes", "1. Bo passes", "this is move 0, not move 1"),
        (GIN, "Ana deals", "hand 1\nAna deals", "count from 0"),
        (GIN, "Bo passes", "Bob passes", "unknown player 'Bob'"),
        (GIN, "Bo passes", "Bo pases", "did you mean 'passes'"),
        (GIN, "rules", "rulez", "did you mean 'rules'"),
        (GIN, "standard", "house.toml", "cannot name a file"),
        (GIN, "game gin", "format 3\nnew words", "line 1: the record has format 3"),
        (GIN, "game gin", "game rinjonas", "of the game 'rinjonas'"),
        (RINJONAS, "Bo plays 8S", "Cy plays 8S", "move 2, line 9: it is the turn of seat 1"),
        (RINJONAS, "Ana plays AS", "Ana plays AC", "AC falls to seat 0 ('Ana') to play"),
        (RINJONAS, "JH 8H 9H", "JH 8H 8S", "move 6, line 11: in trick 2, 8S falls to"),
        (RINJONAS, "JH 8H 9H", "JH 9H 8H", "9H falls to seat 1 ('Bo') to play, but was dealt to"),
        (RINJONAS, "Bo plays 8S", "Bo plays 7C", "move 2, line 9: in trick 1, 7C is a revoke"),
        (RINJONAS, "JH 8H 9H", "JH 8C 9C", "no deal fits"),
        (RINJONAS, "JH 8H 9H", "JH 8H\ntrick 9H", "lacks a card"),
        (RINJONAS, "trick JH", "trick 3: JH", "this is trick 2"),
        (RINJONAS, "turned 9H", "turned 7H", "the turned card goes to the dealer"),
        (RINJONAS, "TD 8D", "TD 8D\nCy discards JD 7D", "move 0, line 8: no ace or bower"),
        (RINJONAS, "TD 8D", "TD 8D\nBo discards 9D 7D", "the turn of seat 2"),
        (RINJONAS, "plays QS", "plays 2S", "2S is not in the Rinjonas pack"),
        (RINJONAS, "Cy:30", "Cy:31", "line 3: the totals are"),
        (RINJONAS, ":-5", "", "must add up to 0"),
        (RINJONAS, "8H 9H", "8H 9H\nAna deals\nturned 7C", "breaks off, but another deal follows"),
    ],
)
def test_impossible_texts_are_refused(game, old, new, cause):
    assert old in BY_HAND[game]
    with pytest.raises(InputError, match=re.escape(cause)):
        READ[game](BY_HAND[game].replace(old, new))


def changed(data, trail, value):
    data = inner = copy.deepcopy(data)
    for key in trail[:-1]:
        inner = inner[key]
    inner[trail[-1]] = value
    return data


@pytest.mark.parametrize(
    ("game", "trail", "value", "cause"),
    [
        (GIN, ["format"], 3, "format 3"),
        (GIN, ["format"], None, "'format' is missing"),
        (GIN, ["total"], [0, 0], "did you mean 'totals'"),
        (GIN, ["totals"], [0, 0], "the moves give totals"),
        (GIN, ["rules", "knock_limt"], 3, "did you mean 'knock_limit'"),
        (GIN, ["rules"], {"name": "eai"}, "did you mean 'eaai'"),
        (GIN, ["hands", 0, "moves", 2, "discrad"], "AS", "hand 0, move 2: unknown key"),
        (GIN, ["hands", 0, "moves", 0, "seat"], True, "hand 0, move 0, seat: expected a whole"),
        (GIN, ["hands", 0, "moves", -1, "spread"], [], "the spread leaves deadwood"),
        (GIN, ["hands", 0, "outcome"], "dead", "hand 0, outcome: the moves give"),
        (RINJONAS, ["deals", 1, "plays", 3], "?", "deal 1, move 4: expected a card"),
        (RINJONAS, ["deals", 1, "points"], [50, 50, 50], "the moves give points"),
        (RINJONAS, ["cents"], [1, 1, 1], "the moves give cents"),
        (RINJONAS, ["players"], ["Ana", "Bo"], "a list of 3"),
    ],
)
def test_impossible_data_is_refused(game, trail, value, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        READ[game](changed(json.loads(fixture(game, ".json")), trail, value))


def test_rules_come_from_the_record_or_else_from_the_caller():
    bare = only(READ[GIN](BY_HAND[GIN]).to_dict(), ["format"])
    bare["hands"] = [{"dealer": 0, "upcard": "4S", "cards": ["?", "?"]}]
    assert READ[GIN](bare, "oklahoma").to_dict()["hands"][0]["knock_limit"] == 4
    for stated in ("eaai", {"name": "eaai"}, {"base": "eaai"}, {"name": "eaai", "columns": 1}):
        assert READ[GIN](bare | {"rules": stated})._rules.values == gin.rules("eaai").values
    with pytest.raises(InputError, match="played under 'eaai' rules"):
        READ[GIN](bare | {"rules": "eaai"}, "oklahoma")


@pytest.mark.parametrize(
    "players",
    [
        ["Žydrūnas O'Neil", "Hand"],
        ["seat 1", "Bo passes"],
        ['a,"b" #1', " x\n\ud800"],
        ["Bo", "bo"],
    ],
    ids=range(4),
)
def test_any_names_and_house_rules_round_trip(players):
    record = READ[GIN](BY_HAND[GIN]).to_dict()
    record["rules"] |= {"name": 'Friday #2 "late"', "target": 120}
    assert_round_trips(GIN, READ[GIN](record | {"players": players}))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "#" * (MAX_BYTES + 1), "limit of 10,000,000"),
        (lambda: "\n" * (MAX_LINES + 1), "limit of 200,000 lines"),
        (lambda: "x" * 10_001, "limit of 10,000 characters"),
        (lambda: "[" + "0," * 10**6, "limit of 1,000,000 values"),
        (lambda: str([0] * 10_001), "limit of 10,000 entries"),
        (lambda: "[" * 100_000, "limit of 12 levels"),
        (lambda: "[" * (MAX_NESTING + 2) + "]" * (MAX_NESTING + 2), "limit of 12 levels"),
        (lambda: '{"format": 1, "format": 1}', "given twice"),
        (lambda: '{"format": 1,', "not valid JSON"),
        (lambda: "", "has no hand"),
    ],
)
def test_limits_and_broken_files(make, cause, tmp_path):
    (tmp_path / "record").write_text(make())
    with pytest.raises(InputError, match=cause):
        READ[GIN](tmp_path / "record")


def trails(data, trail=()):
    keys = data if isinstance(data, dict) else range(len(data) if isinstance(data, list) else 0)
    for key in keys:
        yield (*trail, key)
        yield from trails(data[key], (*trail, key))


def is_read(game, source):
    """Whatever is accepted can be shown and saved; whatever is not gets one line."""
    try:
        record, message = READ[game](source), ""
    except InputError as error:
        record, message = None, str(error)
    assert "\n" not in message
    if record is not None:
        assert list(record._blocks())
        assert READ[game](as_text(record)).to_dict() == record.to_dict()
    return record is not None


@games
@pytest.mark.parametrize("count", [50, pytest.param(2_000, marks=pytest.mark.verify)])
def test_damaged_records_are_read_or_refused(game, count):
    rng, read = Random(count), []
    junk = [
        None,
        True,
        -1,
        0,
        1,
        2.5,
        10**30,
        "",
        "?",
        "7H",
        "JD",
        "pile",
        [],
        ["?"],
        [[]],
        {"a": 1},
    ]
    datas = [json.loads(fixture(game, ".json")), READ[game](BY_HAND[game]).to_dict()]
    places = [list(trails(data)) for data in datas]
    words = [*BY_HAND[game].split(), "\n", '"', "?", "0", "\0", "seat", "scores", "dead", "{"]
    for turn in range(count):
        data = changed(datas[turn % 2], rng.choice(places[turn % 2]), rng.choice(junk))
        pieces = re.split(r"(\s)", rng.choice([BY_HAND[game], fixture(game, ".txt")]))
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(pieces))
            pieces[at : at + rng.choice([0, 1, 1, 9, 999])] = [rng.choice([*words, *[""] * 30])]
        read += [is_read(game, data), is_read(game, "".join(pieces) + "\n")]
    assert 0 < sum(read) < len(read)


@games
def test_replay_saves_and_checks_records(game, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    play = [game.name, "replay", *PLAYERS[game], "--seed", "1", "--out", "match.txt"]
    assert run(play) == 0
    shown = capsys.readouterr().out
    assert run([game.name, "replay", "--record", "match.txt", "--out", "match.json"]) == 0
    assert capsys.readouterr().out == shown
    saved = json.loads(Path("match.json").read_text("utf-8"))
    assert saved == VERBS[game].replay(*PLAYERS[game], seed=1).to_dict()
    for more, cause in [
        (["--out", "match.txt"], "exists"),
        (["--out", "match.csv"], "must end in"),
        (["--record", "match.json"], "leave out strategies"),
    ]:
        assert run([*play[:-2], *more]) == 2
        assert cause in capsys.readouterr().err
    assert run([*play, "--overwrite"]) == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["match.json", "match.txt"]

"""Rows of moves against `replay`, the rows of hands, `decisions` and the authors' helpers."""

import numpy as np
import pandas as pd
import pytest

import analysis
from analysis import gin, rinjonas
from analysis.advice.worlds import ADVICE
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.rinjonas.game import RINJONAS
from analysis.rows.moves import moves_of
from analysis.running.seating import Seating
from simcore.cards import members
from simcore.records import blank

TWO, THREE = ("heuristic", "simple"), ("heuristic", "simple", "random")
GAMES = pytest.mark.parametrize(
    ("game", "module", "players"), [(GIN, gin, TWO), (RINJONAS, rinjonas, THREE)], ids=str
)


def whole_matches(moves):
    return moves[moves.match < moves.match.max()]


def of_seat(rows, name):
    columns = rows.filter(regex=rf"^{name}_\d$").to_numpy()
    return columns[np.arange(len(rows)), rows.seat]


def gin_turns(rows):
    """As a record has them."""
    turns = []
    for row in rows.itertuples():
        if row.kind in ("upcard", "draw"):
            draw = "pile" if row.take else "pass" if row.move.startswith("pass") else "stock"
            turns.append({"seat": row.seat, "draw": draw})
        elif row.kind == "discard":
            discard = None if row.move == "meld all eleven" else row.card
            turns[-1] |= {"card": row.drawn, "discard": discard, "knock": row.knock}
        else:
            assert row.knock == turns[-1]["knock"]
    return turns


@pytest.mark.parametrize(
    ("players", "rules"), [(TWO, "hollywood"), (("heuristic:knock_at=0",) * 2, "modern")]
)
def test_gin_moves_are_those_of_replay(players, rules):
    moves = whole_matches(gin.simulate(*players, moves=9_000, rules=rules, seed=3))
    for match, rows in moves.groupby("match"):
        record = gin.replay(*players, rules=rules, seed=3, match=match).to_dict()
        for key in ("spread", "layoffs"):
            for hand in record["hands"]:
                hand["moves"][-1].pop(key, None)
        rebuilt = [gin_turns(hand) for _, hand in rows.groupby("hand")]
        assert rebuilt == [hand["moves"] for hand in record["hands"]]
    assert (moves.move == "meld all eleven").any() or rules == "hollywood"


def test_rinjonas_moves_are_those_of_replay():
    moves = rinjonas.simulate(*THREE, moves=93 * 5, seed=3)
    for (match, number), rows in moves.groupby(["match", "deal"]):
        deal = rinjonas.replay(*THREE, seed=3, match=match).to_dict()["deals"][number]
        assert set(rows.cards.iloc[0].split()) == set(deal["discards"])
        assert list(rows.cards[1:]) == deal["plays"]
        assert list(rows.seat[4::3]) == deal["trick_winners"][:-1]


def test_gin_outcomes_are_those_of_hands_and_matches():
    moves = gin.simulate(*TWO, moves=20_000, seed=4)
    hands = gin.simulate(*TWO, hands=1_500, seed=4)
    joined = moves.merge(hands, on=["match", "hand"], suffixes=("", "_hand"))
    won = joined.winner.fillna(-1) == joined.seat
    assert len(joined) == len(moves)
    assert (joined.hand_points == joined.points.where(won, -joined.points)).all()
    assert (joined.outcome == joined.outcome_hand).all()
    joined = moves.merge(gin.simulate(*TWO, matches=100, seed=4), on="match", suffixes=("", "_0"))
    assert (joined.margin == joined.margin_0 * (1 - 2 * joined.seat)).all()
    assert (joined.win == of_seat(joined, "win")).all()


def test_rinjonas_outcomes_are_those_of_deals_and_matches():
    moves = rinjonas.simulate(*THREE, moves=93 * 100, seed=4)
    deals = moves.merge(rinjonas.simulate(*THREE, deals=300, seed=4), on=["match", "deal"])
    matches = moves.merge(rinjonas.simulate(*THREE, matches=100, seed=4), on="match")
    assert len(deals) == len(matches) == len(moves)
    assert (deals.deal_points == of_seat(deals, "points")).all()
    assert (deals.deal_cents == of_seat(deals, "cents")).all()
    assert (matches.cents == of_seat(matches, "cents")).all()
    assert (matches.win == of_seat(matches, "win")).all()


def test_matches_longer_than_the_usual_room_are_whole():
    rules = "hollywood:max_hands=60"
    moves = whole_matches(gin.simulate("random", "random", moves=20_000, rules=rules, seed=1))
    assert moves.step.max() > 3_000
    assert (moves.step == moves.groupby("match").cumcount()).all()


@GAMES
def test_files_and_kept_runs_hold_the_same_rows(game, module, players, tmp_path):
    plain = module.simulate(*players, moves=3_001, seed=5, workers=1)
    module.simulate(*players, moves=3_001, seed=5, workers=2, out=tmp_path / "m.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "m.parquet"), plain)
    module.simulate(*players, moves=3_001, seed=5, out=tmp_path / "m.csv")
    assert list(pd.read_csv(tmp_path / "m.csv").move) == list(plain.move)
    module.simulate(*players, moves=1_000, seed=5, run=tmp_path / "run")
    pd.testing.assert_frame_equal(analysis.resume(tmp_path / "run", moves=3_001).frame, plain)


@GAMES
def test_each_term_is_the_same_in_moves_in_decisions_and_in_a_strategy(game, module, players):
    kind, rows = moves_of(game), module.simulate(*players, moves=90 * game.seats, seed=6)
    seating = Seating(module.rules(), tuple(map(module.strategy, players)))
    helpers = module.columns().frame.set_index("column").in_a_strategy
    for row in rows[rows.match == 0].to_dict("records"):
        views = blank(game.engine.view, 1)
        so_far = seating.play_moves(6, 0, 1, row["step"], views)[: row["step"] + 1]
        *_, position, move = kind.played(seating.rules, so_far, views[0], 0)
        described = game[ADVICE](position, game.stake).columns(move) | {
            "move": position.label(move)
        }
        assert described.keys() == kind.terms_of(row["kind"]).keys()
        del described["hand"]
        assert described.items() <= row.items()
        card = position.card(move) if game is GIN else move[0]
        scope = {game.name: module, "view": views.view(np.recarray)[0], "card": card, "pair": card}
        for name in described.keys() - {"move", "cards", "take", "knock"}:
            said = eval(helpers[name], scope)
            if isinstance(row[name], str) and not isinstance(said, str):
                cards = [said] if name in ("card", "turned", "led") else members(said)
                assert {position.names[each] for each in cards} == set(row[name].split())
            else:
                assert said == row[name], name


def test_gin_cards_are_those_that_give_gin():
    rows = gin.simulate("expert", "expert", moves=4_000, seed=7).query("kind == 'knock'")
    pack = gin.card_set([rank + suit for rank in "A23456789TJQK" for suit in "CDHS"])
    for row in rows.itertuples():
        unseen = pack & ~gin.card_set(f"{row.held} {row.pile} {row.they_hold}")
        after = [gin.deadwood_after_draw(gin.card_set(row.held), card) for card in members(unseen)]
        assert row.gin_cards == after.count(0)
    assert rows.gin_cards.max() >= 4


@GAMES
def test_every_column_has_a_meaning(game, module, players):
    for unit in (f"{game.deal}s", "matches", "moves"):
        rows = module.simulate(*players, **{unit: 1}, seed=1)
        assert list(module.columns(unit).frame.column) == list(rows)
    named = set()
    for kind, metric in zip(game[ADVICE].KINDS, [*game[ADVICE].METRICS] * 2, strict=False):
        asked = {"rollouts": "simple", "player": "simple", "metric": metric}
        named |= set(module.decisions(kind, positions=1, worlds=2, seed=1, **asked))
    assert named == set(module.columns("decisions").frame.column)
    with pytest.raises(InputError, match="did you mean 'moves'"):
        module.columns("move")


@pytest.mark.parametrize("python", [False, True])
def test_a_view_prints_as_a_position_and_helpers_give_words(python, capsys):
    @gin.replaces("knock", python=python)
    def talker(view):
        print(view)
        return gin.gin_cards(view) < 4 or gin.stage(view) == "late"

    assert gin.decide(talker, "7H 8H 9H KS KC KD 2C 3C 4C 6S QD").move == "discard QD"
    shown = capsys.readouterr().out
    assert "[KC KD KS] [2C 3C 4C] [7H 8H 9H] 6S (deadwood 6)" in shown
    assert "and threw QD." in shown


def test_rinjonas_cards_go_to_sets_and_back():
    assert rinjonas.card_set("JH JD") == rinjonas.card_set("JS JC", "spades") == rinjonas.BOWERS
    assert rinjonas.card_names(rinjonas.card_set("7C JD TH")) == ["JD", "TH", "7C"]
    assert rinjonas.card_names(rinjonas.card_set("TH 9H JH", "C", ten_low=True), "C") == [
        "JH",
        "TH",
        "9H",
    ]
    with pytest.raises(InputError, match="2H is not in the Rinjonas pack"):
        rinjonas.card_set("2H")

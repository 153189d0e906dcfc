"""A match is a function of its seed and number, and every verb tells the same story of it."""

import pandas as pd
import pytest

from analysis import gin, rinjonas

PLAYERS = {gin: ("heuristic", "simple"), rinjonas: ("heuristic", "random", "simple")}
DEALS = {gin: "hands", rinjonas: "deals"}
games = pytest.mark.parametrize("game", PLAYERS, ids=["gin", "rinjonas"])


def by_seat(row, name):
    return [row[key] for key in row if key[:-1] == f"{name}_"]


def dealt(game, seed, players=None):
    rows = game.simulate(*players or PLAYERS[game], **{DEALS[game]: 10_000}, seed=seed)
    return rows.set_index(["match", DEALS[game][:-1]]).filter(regex=r"^dealt_\d$")


@games
@pytest.mark.parametrize("per_match", [False, True])
def test_rows_do_not_depend_on_workers_or_on_the_size(game, per_match):
    unit = "matches" if per_match else DEALS[game]
    alone = game.simulate(*PLAYERS[game], **{unit: 3_001}, seed=5, workers=1)
    for workers, size in ((2, 3_001), (7, 3_001), (3, 1_000)):
        rows = game.simulate(*PLAYERS[game], **{unit: size}, seed=5, workers=workers)
        pd.testing.assert_frame_equal(rows, alone.head(size), check_exact=True)


@games
def test_neighbouring_seeds_share_no_deals(game):
    deals = pd.concat([dealt(game, seed) for seed in (0, 1, 2, 3, 2**32, 2**32 + 1)])
    assert not deals.duplicated().any()


@games
def test_the_cards_do_not_depend_on_the_players(game):
    one, other = dealt(game, 1), dealt(game, 1, PLAYERS[game][::-1])
    both = one.index.intersection(other.index)
    assert len(both) > 5_000
    assert one.loc[both].equals(other.loc[both])


def test_gin_rows_agree_with_replay():
    run = {"rules": "modern:columns=2", "seed": 3}
    hands = gin.simulate(*PLAYERS[gin], hands=1_000, **run)
    for summary in gin.simulate(*PLAYERS[gin], matches=20, **run).to_dict("records"):
        record = gin.replay(*PLAYERS[gin], match=summary["match"], **run).to_dict()
        assert by_seat(summary, "total") == record["totals"]
        rows = hands[hands["match"] == summary["match"]].to_dict("records")
        assert summary["hands"] == len(rows)
        for row, hand in zip(rows, record["hands"], strict=True):
            turns = [move for move in hand["moves"] if move["draw"] != "pass"]
            for key in ("dealer", "upcard", "outcome"):
                assert row[key] == hand[key]
            assert (row["turns"], row["points"]) == (len(turns), max(hand["points"]))
            assert row["layoffs"].split() == turns[-1].get("layoffs", [])
            for seat in (0, 1):
                own = [move for move in turns if move["seat"] == seat]
                thrown = [move["discard"] for move in own if move["discard"]]
                assert row[f"dealt_{seat}"].split() == hand["cards"][seat]
                assert row[f"upcards_taken_{seat}"] == sum(move["draw"] == "pile" for move in own)
                assert set(row[f"discards_{seat}"].split()) == set(thrown)
                assert not thrown or row[f"first_discard_{seat}"] == thrown[0]


def test_rinjonas_rows_agree_with_replay():
    players, run = PLAYERS[rinjonas], {"rules": "ten_low=true", "seed": 3}
    deals = rinjonas.simulate(*players, deals=150, **run)
    for summary in rinjonas.simulate(*players, matches=50, **run).to_dict("records"):
        record = rinjonas.replay(*players, match=summary["match"], **run).to_dict()
        rows = deals[deals["match"] == summary["match"]]
        for key in ("points", "dashes", "settlement", "cents"):
            assert by_seat(summary, key) == record[key]
            assert [rows[f"{key}_{seat}"].sum() for seat in range(3)] == record[key]
        for row, deal in zip(rows.to_dict("records"), record["deals"], strict=True):
            assert (row["dealer"], row["turned"]) == (deal["dealer"], deal["turned"])
            assert [cards.split() for cards in by_seat(row, "dealt")] == deal["hands"]
            assert row["discards"].split() == deal["discards"]
            assert row["opening_lead"] == deal["plays"][0]
            assert row["last_trick"] == deal["trick_winners"][-1]
            for key in ("points", "tricks", "dashes", "bower_fines", "trickless_fines"):
                assert by_seat(row, key) == deal[key]


def seated_in_turn(game, seats, matches):
    """The rows of `heuristic` alone among `simple`s, in each seat."""
    for seat in range(seats):
        players = ["heuristic" if each == seat else "simple" for each in range(seats)]
        yield seat, game.simulate(*players, matches=matches, seed=4)


def test_gin_rows_agree_with_compare():
    metrics = gin.compare("heuristic", "simple", matches=600, seed=4).to_dict()["metrics"]
    runs = list(seated_in_turn(gin, 2, 300))
    wins = sum(rows[f"win_{seat}"].mean() for seat, rows in runs) / 2
    margin = sum((-1) ** seat * rows["margin"].mean() for seat, rows in runs) / 2
    assert [metrics[key]["mean"] for key in ("win_rate", "points")] == pytest.approx([wins, margin])


def test_rinjonas_rows_agree_with_compare():
    metrics = rinjonas.compare("heuristic", "simple", matches=1_800, seed=4).to_dict()["metrics"]
    runs = list(seated_in_turn(rinjonas, 3, 300))
    for metric, column in (("win_rate", "win"), ("cents", "cents")):
        mean = sum(rows[f"{column}_{seat}"].mean() for seat, rows in runs) / 3
        assert metrics[metric]["mean"] == pytest.approx(mean)

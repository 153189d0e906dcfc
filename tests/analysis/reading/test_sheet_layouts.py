"""Sheets as people keep them: layouts, sums, headings and notes. A slash ends a line."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.errors import InputError

SAMPLES = Path(__file__).with_name("sheet_samples")
THREE = "Ana,20/Bo,15/Ana,25"
LISTED = f"winner,points/{THREE}"
NUMBERED = "hand,winner,points/1,Ana,20/2,Bo,15/3,Ana,25"
DATED = "date,winner,points/2026-01-05,Ana,20/2026-01-05,Bo,15/2026-01-05,Ana,25"
MATCH = "Ana,60/Ana,45/Bo,20/Bo,10/Ana,60/Ana,50"
GRID = "Ana I,Ana II,Ana III,Bo I,Bo II,Bo III"
PAPER = "60,45,60,,20,10/105,105,110,,30,"
DEALS = "1,70,50,30/2,40,60,50/3,80,25,45"
ACROSS = f"Deal,Ana,Bo,Cy/{DEALS}"
DOWN = (
    "deal,player,points/1,Ana,70/1,Bo,50/1,Cy,30/2,Ana,40/2,Bo,60/2,Cy,50/3,Ana,80/3,Bo,25/3,Cy,45"
)


def beside(sheet, column):
    cells = column.split("/")
    lines = sheet.split("/")
    return "/".join(f"{line},{cell}" for line, cell in zip(lines, cells + [""] * 99, strict=False))


SAMPLE_ANSWERS = {
    "gin-totals-under-dates.csv": {"Ana": 70, "Bo": 15},
    "gin-totals-block.csv": {"Ana": 70, "Bo": 15},
    "gin-final-rows.csv": {"Ana": 70, "Bo": 15},
    "gin-sumif-totals.xlsx": {"Ana": 70, "Bo": 15},
    "gin-running-totals.csv": {"Ana": 447, "Bo": 115},
    "gin-label-as-player.csv": {"Ana": 70, "opponent": 0},
    "gin-note-in-name.csv": {"Ana": 125, "opponent": 0},
    "gin-player-suma.csv": {"Ana": 40, "Suma": 105},
    "gin-game-column.csv": "row 5: a new match starts here",
    "gin-match-headings.csv": {"Ana": 1740, "Bo": 230},
    "gin-name-score.csv": {"Ana": 60, "Bo": 20},
    "gin-column-each.csv": {"Ana": 68, "Bo": 72},
    "gin-paper-grid.csv": {"Ana": 115, "Bo": 16},
    "rinjonas-column-each.csv": {"Ana": 4, "Bo": -2, "Cy": -2},
    "rinjonas-totals-block.csv": {"Ana": 4, "Bo": -2, "Cy": -2},
    "rinjonas-two-fine-columns.csv": {"Ana": 9, "Bo": -7, "Cy": -2},
    "rinjonas-untitled-column.csv": "row 3, column D: '2' may change the score",
    "rinjonas-formulas-never-calculated.xlsx": "row 2: fines is a formula",
    "rinjonas-formulas-without-values.xlsx": "row 2: fines is a formula",
}


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.iterdir()))
def test_a_sample_gives_its_answer(name):
    game, key = (gin, "totals") if name.startswith("gin") else (rinjonas, "cents")
    if isinstance(answer := SAMPLE_ANSWERS[name], str):
        with pytest.raises(InputError, match=answer):
            game.sheet(SAMPLES / name)
    else:
        scored = game.sheet(SAMPLES / name).to_dict()
        assert (scored[key], scored["notes"]) == (answer, [])


@pytest.mark.parametrize(
    "sheet",
    [
        f"{LISTED}//Ana,45/Bo,15",
        f"{LISTED}//Bo,15/Ana,45",
        f"{LISTED}//Ana,70/Bo,15",
        f"{LISTED}/-----,-----/Ana,45/Bo,15",
        f"{LISTED}/Kokku,/Ana,45/Bo,15",
        f"{LISTED}/Kokku,60",
        f"{LISTED}/,60",
        f"{LISTED}/Ana total,45/Bo's total,15",
        f"{LISTED}/Total (Ana),45/Total Bo,15/Grand total,60",
        f"{LISTED}/Ana,45,total/Bo,15,total",
        f"{LISTED}/Final score//Ana,70/Bo,15",
        f"{LISTED}/Totals/Player,Points/Ana,45/Bo,15",
        f"{LISTED}//Player,Total/Ana,45/Bo,15",
        f"{LISTED}/Total,Ana,45/Total,Bo,15",
        f"{LISTED}/Average,20/Hands played,3",
        f"{LISTED}/Total,=SUM(B2:B4)",
        f"{LISTED}//Ana leads by 55/Nice game, Bo/Printed,2026-01-05",
        f"Gin night,2026/Players:,Ana,Bo/Stake,5//{LISTED}",
        f"Totals/Ana,45/Bo,15//{LISTED}",
        "winner,points/Ana,20/Bo,15/Subtotal,35/Ana,25/Subtotal,25/Total,60",
        "winner,points/Ana,20/break/Bo,15 (knock)/Ana (undercut),25*",
        "winner,points/Ana,20/Bo,15/Ana (late),25",
        "winner,points/Hand 1/Ana,20/Hand 2/Bo,15/Hand 3/Ana,25",
        "winner,points/Game 1/Ana,20/Bo,15/Ana,25",
        f"{NUMBERED}/,Ana,45/,Bo,15",
        f"{NUMBERED}/Kokku,Ana,45/,Bo,15",
        f"{NUMBERED}/Σ,Ana,45/,Bo,15",
        f"{NUMBERED}/4,,/5,,/Total,,60",
        f"{DATED}/,Ana,45/,Bo,15",
        f"{DATED}/Yhteensä,Ana,45/Yhteensä,Bo,15",
        f"{DATED}/Total,Ana,45/,Bo,15",
        beside(f"{LISTED}/Ana,45/Bo,15", "notes////total/total"),
        beside(LISTED, "notes/total luck/good score/final hand"),
        beside(NUMBERED, "notes///final"),
        beside(LISTED, "running total/20/15/45"),
        beside(LISTED, "/20/15/45"),
        beside(LISTED, "deadwood/3/8/0"),
        beside(LISTED, "gin/0/0/1"),
        beside(LISTED, "deadwood,bonus/20,0/15,0/0,25"),
        beside(LISTED, ",Totals/,Ana,45/,Bo,15"),
        beside(LISTED, ",Player,Total/,Ana,45/,Bo,15"),
        beside(LISTED, "game/gin/gin/gin"),
        beside(LISTED, "game/1/2/3"),
        beside(LISTED, "Ana,Bo/20,0/20,15/45,15"),
        ",winner,points/0,Ana,20/1,Bo,15/2,Ana,25",
        "Round,Player,Pts/1,Ana,20/2,Bo,15/3,Ana,25",
        "hand,player,points/1,Ana,20/1,Bo,0/2,Ana,0/2,Bo,15/3,Ana,25/3,Bo,",
        "winner,score so far/Ana,20/Bo,15/Ana,45",
        "winner,cumulative points/Ana,20/Bo,15/Ana,45//Ana,45/Bo,15",
        THREE,
        f"{LISTED}/{'-' * 80} the end",  # once took for ever to tell from a ruled line
        f"{DATED}/Osa 1,Ana,45/Total,Bo,15",
        beside(LISTED, "notes/final//final"),
        "notes,winner,points/,Ana,20/final,Bo,15/,Ana,25",
        f"{LISTED}/Ana: 45/Bo = 15",
        f"{NUMBERED}/4,Ana,45,total/5,Bo,15,total",
        f"{NUMBERED}/4,Totals/5,Ana,45/6,Bo,15",
        "winner,points/,(running total)/Ana,20/Bo,15/Ana,45",
        "Winner,Points to date/Ana,20/Bo,15/Ana,45",
        "winner,points/Round 1/Ana,20/Round 2/Bo,15/Round 3/Ana,25",
        beside(LISTED, "round/1/1/2"),
        "Ana A,Ana B,Ana C,Bo A,Bo B,Bo C/20/,,,15/45,25",
        "Ana,Bo/20,0/0,15/25,0",
        "Cards, at home/Ana\tBo/20\t/\t15/25\t//45\t15",
        "Ana,Bo/20,0/0,15/25,0//Player,Total/Ana,45/Bo,15",
        "Hand,Ana,Bo/1,20,0/2,0,15/3,25,0//Ana,45/Bo,15",
        f"Name,Score/Ana,70/Bo,15//{LISTED}",
        f"Ana,Bo/70,15//{LISTED}",
        f"Running club/{LISTED}/Ana wins,55",
        f"{LISTED}/Ana points,45/Bo points,15",
        "winner,points/Ana,20 pts/Bo,15/Ana again,25",
        "Ana;Bo/20;0/0;15/25;0/45;15",
        "Ana,Bo/20,/,15/25,/Total/45,15",
        ",Ana,Bo/1,20,-/2,-,15/3,25,-/Total,45,15",
        "Ana,Bo/20,0/20,15/45,15",
        "Ana,Bo/20,/20,15/45,15//45,15",
        "Running totals/Ana,Bo/20,/,15/45,",
        "Ana (running total),Bo (running total)/20,/,15/45,",
        "Hand,Ana points,Bo points/1,20,0/2,0,15/3,25,0/4,,/5,,",
        "Hand,Ana,Ana total,Bo,Bo total/1,20,20,,0/2,,20,15,15/3,25,45,,15",
        "Hand,Ana,Total,Bo,Total/1,20,20,,0/2,,20,15,15/3,25,45,,15",
        ",Ana,,Bo,/Hand,points,total,points,total/1,20,20,,/2,,,15,15/3,25,45,,",
        "Friday,home/Date,Hand,Winner,Ana,Bo,Notes/5.1.2026,1,Ana,20,0/,2,Bo,0,15,wow/,3,Ana,25,0",
        "Käsi,Ana,Bo/1,20,0/2,0,15/3,25,0",
        "| Hand | Ana | Bo |/|---|---|---|/| 1 | 20 | 0 |/| 2 | 0 | 15 |/| 3 | 25 | 0 |",
        "Player,1,2,3,Total/Ana,20,0,25,45/Bo,0,15,0,15",
        f"{GRID}/20,,,,,/,,,15,,/45,25,,,,",
        f"{GRID}/20,,,,,/20,,,15,,/45,25,,15,,",
        f"Hand,{GRID}/1,20,,,,,/2,,,,15,,/3,25,25,,,,/Total,45,25,0,15,0,0",
        "Ana,,,Bo,,/I,II,III,I,II,III/20,,,,,/,,,15,,/45,25,,,,",
        "Ana,,,Bo,,/1,2,3,1,2,3/20,,,,,/,,,15,,/45,25,,,,//45,25,,15,,",
        ",Game 1,,Game 2,,Game 3,/Hand,Ana,Bo,Ana,Bo,Ana,Bo/1,20/2,,15/3,45,,25",
        "Ana,Bo,Ana,Bo,Ana,Bo/20/,15/45,,25",
        "G1 Ana,G1 Bo,G2 Ana,G2 Bo,G3 Ana,G3 Bo/20/,15/45,,25",
        "Ana1,Ana2,Ana3,Bo1,Bo2,Bo3/20/,,,15/45,25",
        "Ana (game 1),Ana (game 2),Ana (game 3),Bo (game 1),Bo (game 2),Bo (game 3)/20/,,,15/45,25",
    ],
)
def test_a_gin_sheet_has_the_result_of_its_hands(read, sheet):
    assert read(gin, sheet) == gin.sheet(THREE.replace(",", ":").replace("/", " ")).to_dict()


@pytest.mark.parametrize(
    ("sheet", "totals"),
    [
        (f"{GRID}/{PAPER}", [870, 115]),
        (f"{GRID}/{PAPER}/{PAPER}", [1740, 230]),
        (f",{GRID}/,60,45,60,,20,10/,105,105,110,,30/Bonus,250,150,150,,50,25", [870, 115]),
        (f"{GRID}/{PAPER}//355,255,260,,80,35", [870, 115]),
        (f"{GRID}/{PAPER}/+50,+50,+50,,+50,+25/+100,+100,+100/+100", [870, 115]),
        (f"winner,points/{MATCH}/Ana,215/Bo,30/{MATCH}//Ana,870/Bo,115", [1740, 230]),
        (f"Match 1/winner,points/{MATCH}//Match 2/winner,points/{MATCH}", [1740, 230]),
        (f"winner,points/Match,1/{MATCH}/Match,2/{MATCH}", [1740, 230]),
        (f"winner,points/First game/{MATCH}/--- 2nd game ---/Bo,5", [870, 120]),
        (f"winner,points/{MATCH}/Saturday/Bo,5", [870, 120]),
        ("match,winner,points/Final,Ana,20/Final,Bo,15", [20, 15]),
        ("winner,points/Ana,20/Bo,15/Ana,20/Bo,15", [60, 45]),
        (f"{NUMBERED}/4,Ana,45/5,Bo,15", [205, 45]),
        (f"{NUMBERED}/Total,Ana,45/Total,Bo,15/4,Ana,5", [85, 15]),
        (f"{DATED}/Total,Ana,45/Total,Bo,15/2026-01-05,Ana,5", [85, 15]),
        (f"{DATED}/Total,Ana,45/2026-01-05,Bo,5", [70, 25]),
        (f"{LISTED}//Ana,31/Bo,8", [163, 31]),
        ("winner,points/Ana,20/Max,15/Ana,5", [30, 15]),
        ("winner,points/Ana (mum),20/Ana (jr),15", [20, 15]),
        ("winner,points/Suma,20/Ana,15", [20, 15]),
        ("Hand,Player 1,Player 2/1,20,0/2,0,15", [20, 15]),
        ("Hand,Ana,Suma/1,20,0/2,0,15", [20, 15]),
        ("Hand,Ana,Bo/1,20,/2,5,", [30, 0]),
        ("Hand,Ana,Bo/1,dead,/2,,5", [0, 5]),
        ("Ana,Bo/60,/105,/,20/,30/165,/215,/,35/20,/40,/,36", [930, 152]),
    ],
)
def test_gin_totals(read, sheet, totals):
    scored = read(gin, sheet)
    assert (list(scored["totals"].values()), scored["notes"]) == (totals, [])


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (f"{LISTED}/Ana,45/Bo,15", "row 5 to row 6: these may be hands, or the sums"),
        (f"{LISTED}//Ana,46/Bo,15", "row 6 to row 7: these may be hands, or the sums"),
        (f"{NUMBERED}/Kokku,Ana,46/Kokku,Bo,16", "row 5 to row 6: this may be a hand, or a sum"),
        ("winner,points/Ana,20/Ana,25/Kokku,45", "row 4: these may be hands"),
        ("winner,points/Ana,20/Suma,25", "row 3: 'Suma' may be a player"),
        ("winner,points/Ana,20/Ana (late),25", "may be one player"),
        ("winner,points/Ana,20/Ana (gin 25),25", "may be one player"),
        ("winner,points/Ana,20/Ana,15/Suma,15", "row 4: 'Suma' may be a player"),
        ("Ana,Bo/100,/100,/100,/100,", "row 5: this may be a hand, or the bonus"),
        (f"{LISTED}/Match B/Bo,5", "row 6: a new match starts"),
        (beside(LISTED, "Set/A/A/B"), "row 4: a new match starts"),
        ("Ana,Bo/20,0/0;15", "row 3"),
        ("winner,points/Ana,20/Sum,21/Ana,10/Sum,30", "row 3: 'Sum' may be a player"),
        ("winner,points/Total,20", "no hands"),
        (f"{LISTED}/Bonus,25", "row 5: these may be points to add"),
        (f"{LISTED}/Bo 12", "row 5, column A: 'Bo 12' may change the score"),
        (f"{LISTED}/,,Bo,12", "row 5, column C: 'Bo, 12' may change the score"),
        (f"{LISTED}/,,12", "row 5, column C: '12' may change the score"),
        (f"Ana,12/{LISTED}", "row 1, column A: 'Ana, 12' may change the score"),
        (f"{LISTED}/Match 2/Bo,5", "row 6: a new match starts"),
        (beside(LISTED, "bonus/0/0/25"), "row 4, column C: '25' under 'bonus'"),
        (beside(LISTED, "lisä/0/0/25"), "row 4, column C: '25' under 'lisä'"),
        (beside(LISTED, "//7"), "row 3, column C: '7' may change"),
        ("Ana,Bo/18,/,12/25,/,30", "68 to 72, or running totals, .* 32 to 48; .* --layout"),
        ("winner,total/Ana,20/Ana,45", "--layout points or --layout running"),
        ("winner,points/Ana,60/Bo,5/Ana,130", "row 4: .* add --layout running"),
        ("Ana,Bo/20,0/5,7", "row 3: both players score"),
        ("Ana,Bo,Cy/20,0,0/0,5,0/0,0,9", "name the players with --players"),
        ("Ana I,Ana II,Bo I,Bo II/20", "add --rules columns=2"),
        (f"{GRID}/20/45,26", "row 3: by the rules, no hand gives"),
    ],
)
def test_gin_refusals(read, sheet, message):
    with pytest.raises(InputError, match=message):
        read(gin, sheet)


@pytest.mark.parametrize(
    "sheet",
    [
        ACROSS,
        ACROSS.replace("/1", "/,-,-,-/1"),
        "Ana,Bo,Cy/70,50,30/40,60,50/80,25,45/190,135,125",
        "Ana,Bo,Cy/70,50,30/110,110,80/190,135,125",
        "Ana,Bo,Cy/70,50,30/40,60,50/110,110,80/80,25,45/190,135,125",
        "Round,Ana,Bo,Cy,Sum/I,70,50,30,150/II,40,60,50,150/III,80,25,45,150/,190,135,125,450",
        f"Jako,Ana,Bo,Cy/{DEALS}/Yhteensä,190,135,125",
        f"{ACROSS}/Total,190,135,125/Cents,+4,-2,-2",
        f"{ACROSS}//,190,135,125/,4,-2,-2",
        f"Deal,Ana,Bo,Cy/Match 1/{DEALS}/Ana wins!",
        ",Deal 1,Deal 2,Deal 3,Total/Ana,70,40,80,190/Bo,50,60,25,135/Cy,30,50,45,125",
        f"{DOWN}//,Ana,190/,Bo,135/,Cy,125",
        f"{DOWN}/Totals/,Ana,190/,Bo,135/,Cy,125/,,450",
        f"{DOWN}/Kokku,Ana,190/Kokku,Bo,135/Kokku,Cy,125",
        f"{DOWN}/,Ana total,190/,Bo total,135/,Cy total,125",
        DOWN.replace("/2,Ana", "/1,Total,150/2,Ana").replace("/3,Ana", "/,,150/3,Ana"),
        DOWN.replace("deal", "Game"),
        beside(DOWN, "seat/0/1/2/0/1/2/0/1/2"),
        "Name,Score/Ana,70/Bo,50/Cy,30/Ana,40/Bo,60/Cy,50/Ana,80/Bo,25/Cy,45",
        "player,points/Deal 1/Ana,70/Bo,50/Cy,30/Deal 2/Ana,40/Bo,60/Cy,50/Deal 3/Ana,80/Bo,25/"
        "Cy,45//Ana,190/Bo,135/Cy,125",
        "deal,player,points/1,Ana,70/2,Ana,40/3,Ana,80/Total,Ana,190/1,Bo,50/2,Bo,60/3,Bo,25/"
        "Total,Bo,135/1,Cy,30/2,Cy,50/3,Cy,45/Total,Cy,125",
        "deal,player,running total/1,Ana,70/,Bo,50/,Cy,30/2,Ana,110/,Bo,110/,Cy,80/3,Ana,190/"
        ",Bo,135/,Cy,125",
    ],
)
def test_a_rinjonas_sheet_has_the_result_of_its_deals(read, sheet):
    clean = "Ana:70 Bo:50 Cy:30 Ana:40 Bo:60 Cy:50 Ana:80 Bo:25 Cy:45"
    assert read(rinjonas, sheet) == rinjonas.sheet(clean).to_dict()


@pytest.mark.parametrize(
    ("sheet", "cents"),
    [
        ("Ana,Bo,Cy/190,135,125", [4, -2, -2]),
        ("deal,player,points/Total,Ana,190/Total,Bo,135/Total,Cy,125", [4, -2, -2]),
        ("deal,player,points/1-3,Ana,190/1-3,Bo,135/1-3,Cy,125", [4, -2, -2]),
        (f"{ACROSS}/Total,190,135,125/Place,1,2,3", [4, -2, -2]),
        ("Ana,Bo,Cy,Cy dashes/100,50,,1/40,60,50/50,50,50", [3, -1, -2]),
        ("Deal,Ana,Bo,Cy/Total,190,135,125", [4, -2, -2]),
        ("player,total,dashes/Ana,190,0/Bo,135,3/Cy,125,0", [7, -5, -2]),
        ("Game,Ana,Bo,Cy/1,190,135,125/2,95,210,145/Total,285,345,270", [1, 3, -4]),
        (f"{ACROSS}/Match 2/Total,95,210,145", [1, 3, -4]),
        ("Match,Ana,Bo,Cy,Di/1,190,135,125,/2,-,210,145,95", [4, 3, -4, -3]),
        (f"Deal,Ana,Bo,Cy,Di/{DEALS}/1,0,70,50,30/2,0,40,60,50/3,0,80,25,45", [4, 2, -4, -2]),
        (DOWN + DOWN.removeprefix("deal,player,points").replace("Ana", "Di"), [4, -4, -4, 4]),
        ("Deal,Ana,Bo,Cy/1,70,50 -,30/2,40,60 --,50/3,80,25,45", [7, -5, -2]),
        (f"{ACROSS}/Dashes,0,3,0/Fines,5,-5,", [12, -10, -2]),
        (beside(ACROSS, "Bo dashes,Ana fines,Bo fines/1,5,-5/2"), [12, -10, -2]),
        (",Ana,,Bo,,Cy,/Deal,points,fines,points,fines,points,fines/1,70,5,50,-5,30", [5, -5, 0]),
        (beside(DOWN, "Fines (bower),Fines (no trick)/5/-5"), [9, -7, -2]),
        (beside(DOWN, "fines paid,fines received/,5/5"), [9, -7, -2]),
        (beside(DOWN, "fines,bower_fines,trickless_fines/5,5,0/-5,-5,0"), [9, -7, -2]),
        (beside(DOWN, "Fines in cents/5/-5"), [9, -7, -2]),
        (DOWN.replace("Cy", "Suma"), [4, -2, -2]),
    ],
)
def test_rinjonas_cents(read, sheet, cents):
    scored = read(rinjonas, sheet)
    assert (list(scored["cents"].values()), scored["notes"]) == (cents, [])


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Ana,Bo,Cy/149,1,0", "row 2: the cards cannot give the points 149, 1, 0"),
        ("Ana,Bo,Cy/300,149,1", "row 2: the cards cannot give"),
        ("Ana,Bo,Cy/70,50,30/219,51,30", "row 3: the cards cannot give the points 149, 1, 0"),
        ("Ana,Bo,Cy/190,135,126", "row 2: the deal totals .* = 451"),
        (f"{ACROSS}/,191,134,125", "row 5: these may be a match's totals, or sums that disagree"),
        ("Ana,Bo,Cy/70,50,30//70,50,30", "row 4: this may be a deal, or the sum"),
        ("Ana,Bo,Cy,Di/70,50,30,/,40,60,50", "row 3: 'Di' is one player too many in this match"),
        ("Ana,Bo,Cy,Di/70,50,20,10", "row 2: only 3 play"),
        (beside(DOWN, "dashes") + "/Total,Bo,135,3", "row 11: the sum has dashes"),
        (beside(ACROSS, "Fines/Bo pays Ana"), "'Bo pays Ana' under 'Fines'"),
        (beside(DOWN, "sakko/5/-5"), "'5' under 'sakko' .* 'fines'"),
        (beside(DOWN, "viivat/0/2/0/0/2"), "'2' under 'viivat' .* 'dashes'"),
        (beside(DOWN, "fines,bower_fines/2,5/-2,-5"), r"row 2: .* fines give \+2 and \+5"),
        (beside(DOWN, "//--///--"), "row 3, column D: '--' may change"),
    ],
)
def test_rinjonas_refusals(read, sheet, message):
    with pytest.raises(InputError, match=message):
        read(rinjonas, sheet)


@pytest.mark.parametrize(
    ("game", "clean", "sums", "note"),
    [
        (gin, LISTED, "/Totals/Ana,46/Bo,15", "46 for Ana disagrees with the 45"),
        (gin, DATED, "/Total,Ana,45/Total,Bo,16", "16 for Bo disagrees with the 15"),
        (gin, LISTED, "/Total,61", "61 disagrees with the 60"),
        (rinjonas, ACROSS, "/Total,190,135,120", "120 for Cy disagrees with the 125"),
    ],
)
def test_a_wrong_sum_is_noted_and_changes_nothing(read, game, clean, sums, note):
    scored = read(game, clean + sums)
    (said,) = scored["notes"]
    assert note in said
    assert scored | {"notes": []} == read(game, clean)


def test_the_option_settles_two_readings_and_the_layout_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("CARDLAB_QUIET", raising=False)
    path = tmp_path / "evening.csv"
    path.write_text("Ana,Bo\n18,\n,12\n25,\n,30\n")
    for layout, verdict, said in (
        ("points", "72 to 68", "a column for each player, with each hand's points"),
        ("running", "48 to 32", "a column for each player, with running totals"),
    ):
        assert run(["gin", "sheet", str(path), "--layout", layout]) == 0
        shown = capsys.readouterr()
        assert verdict in shown.out
        assert said in shown.err
    assert run(["gin", "sheet", str(path), "--layout", "runing"]) == 2
    assert "did you mean 'running'" in capsys.readouterr().err


def test_a_frame_may_have_a_column_for_each_player():
    frame = pd.DataFrame({"Ana": [20, 0, 25], "Bo": [0, 15, 0]})
    frame.loc["Total"] = frame.sum()
    assert gin.sheet(frame).to_dict()["totals"] == {"Ana": 70, "Bo": 15}


def workbook(rows, stored, by_a_spreadsheet):
    """With these values stored for its formulas, in order."""
    book, plain, saved = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.calculation.fullCalcOnLoad = not by_a_spreadsheet
    for row in rows:
        book.active.append(row)
    book.save(plain)
    with zipfile.ZipFile(plain) as before, zipfile.ZipFile(saved, "w") as after:
        for name in before.namelist():
            part = before.read(name).decode().replace("<v></v>", "<v/>").replace("<v />", "<v/>")
            for value in stored:
                part = part.replace("<v/>", f"<v>{value}</v>", 1)
            after.writestr(name, part)
    return saved.getvalue()


def test_a_stored_nought_is_trusted_only_from_a_spreadsheet(read):
    rows = [("player", "points", "fines"), ("Ana", 70, "=H1"), ("Bo", 50, "=-H1"), ("Cy", 30)]
    assert not any(read(rinjonas, workbook(rows, [0, 0], True))["cents"].values())
    assert read(rinjonas, workbook(rows, [5, -5], False))["cents"]["Ana"] == 5
    with pytest.raises(InputError, match="row 2: fines is a formula"):
        read(rinjonas, workbook(rows, [0, 0], False))


def test_a_formula_tells_a_sum_from_a_hand(read):
    rows = [("winner", "points"), ("Ana", 20), ("Ana", "=20+5")]
    for formula, total in (("=SUM(B2:B3)", 70), ("=B2+B3", 70)):
        content = workbook([*rows, ("Ana", formula)], [25, 45], True)
        assert read(gin, content)["totals"]["Ana"] == total
    rows = [("Ana", "Bo"), (20, 0), (0, "=10+5"), (25, 0), ("=SUM(A2:A4)", "=SUM(B2:B4)")]
    with pytest.raises(InputError, match="row 3: points is a formula"):
        read(gin, workbook(rows, [0, 0, 0], False))

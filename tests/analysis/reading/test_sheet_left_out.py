"""What a sheet holds beside its scores is seen to be harmless, or refused in its place."""

import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError
from tests.analysis.reading.test_sheet_layouts import ACROSS, DOWN, MATCH, beside

HANDS = f"winner,points/{MATCH}"
PLAYERS = f"Player,Points/{MATCH}"
COLUMNS = "Ana,Bo/60,0/45,0/0,20/0,10/60,0/50,0"
LOSERS = "Ana,60/Bo,0/Ana,45/Bo,0/Ana,0/Bo,20/Ana,0/Bo,10/Ana,60/Bo,0/Ana,50/Bo,0"
TYPED = MATCH.replace(",", ":")


@pytest.mark.parametrize(
    "sheet",
    [
        TYPED,
        f"Friday night, week 3//{TYPED}/back at 21:30/Total: 245",
        TYPED.replace(":", " "),
        TYPED.replace(":", " - "),
        TYPED.replace(":", " = "),
        TYPED.replace("/", " "),
        f"{TYPED}/Total Ana:215 Bo:30",
        f"{TYPED}/Final Bo:115 Ana:870",
        "/".join(f"- {entry}" for entry in TYPED.split("/")),
        "/".join(f"{number}. {entry}" for number, entry in enumerate(TYPED.split("/"), 1)),
        f"Friday/{MATCH}",
        "Hand,Ana,Bo/1,+60,-60/2,+45,-45/3,-20,+20/4,-10,+10/5,+60,-60/6,+50,-50/Total,185,-185",
        "Ana,Bo/60,−60/45,−45/−20,20/−10,10/60,−60/50,−50",
        f"Name,Score/{LOSERS}",
        f"Name,Score/{LOSERS.replace(',0', ',-')}/Totals/Ana,215/Bo,30",
        "Name,Score/Ana,60/Bo,-60/Ana,45/Bo,-45/Bo,20/Ana,-20/Bo,10/Ana,-10/Ana,60/Bo,-60/"
        "Ana,50/Bo,-50",
        beside(
            f"Name,Score/{LOSERS}", "Result" + "/won/lost" * 2 + "/lost/won" * 2 + "/won/lost" * 2
        ),
        *(
            f"{title}/{HANDS}"
            for title in (
                "Club 52",
                "Ana vs Bo, 14 March 2026",
                "Ana and Bo #12",
                "Hollywood to 100",
                "Ana v Bo for 1 cent a point",
                "Page 1 of 2",
                "Ana vs Bo - round 2 of the winter league",
                "Ana 870, Bo 115",
            )
        ),
        *(
            f"{HANDS}/{note}"
            for note in (
                "Ana wins 870 to 115",
                "Bo pays Ana 755 points",
                "Bo lost",
                "a fine evening, and Bo had to dash",
                "Next time: 21 March at 7pm",
                "Margin,755",
                "Ana wins,4",
            )
        ),
        *(
            beside(PLAYERS, column)
            for column in (
                "Date/12.03.2026/12.03.2026/31.03.2026/01.04.2026//02.04.2026",
                "Date/Dec 30/Dec 31/Jan 1/Jan 1/Jan 2/Jan 2",
                "Time/23:10/23:30/23:55/0:15/0:40/1:05",
                "Time/12:10/12:30/12:55/1:15/1:40/2:05",
                "Date,Time/2026-03-12,21:00/,21:20/2026-03-13,19:00/,19:30/,20:00/,20:10",
                "Duration/12:30/8:15/9:00/4:20/7:00/3:30",
                "Result/won/won/won/won/won/won",
                "How/gin/knock/knock/knock/undercut/gin",
                "Opponent/Bo/Bo/Ana/Ana/Bo/Bo",
                "Loser/Bo/Bo/Ana/Ana/Bo/Bo",
                "Dealer/Bo/Bo/Bo/Ana/Ana/Bo",
                "Notes/lucky//lucky/Bo lost his glasses/knocked with 3/Bo lost",
                "Notes/gin in 4 turns/waited for the 7 of hearts/Ana was undercut",
                "Knocked with/3/7/0/2/9/1",
                "Kommentar/schön//so ein Pech",
                "notes/0/0/25",
                "Venue/home/home/club/club/club/club",
                "Lead/60/105/85/75/135/185",
                "I,II,III/60/105,45/,20/,30,10/,105,60/,,110",
            )
        ),
        beside(COLUMNS, "Winner/Ana/Ana/Bo/Bo/Ana/Ana"),
    ],
)
def test_gin_reads(read, sheet):
    scored = read(gin, sheet)
    assert (scored["totals"], scored["notes"]) == ({"Ana": 870, "Bo": 115}, [])


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        *(
            (beside(PLAYERS, column), message)
            for column, message in (
                ("Result/won/won/lost/lost/won/won", "row 4, column C: 'lost' under 'Result'"),
                ("Result/lost/lost/lost/lost/lost/lost", "row 2, column C: 'lost'"),
                ("R/W/W/L/L/W/W", "row 4, column C: 'L'"),
                ("Tulos/voitto/voitto/häviö/häviö/voitto/voitto", "row 4, column C: 'häviö'"),
                ("Won?/yes/yes/no/no/yes/yes", "row 4, column C: 'no'"),
                ("Won/1/1/0/0/1/1", "column C"),
                ("/+/+/✗/✗/+/+", "row 4, column C: '✗'"),
                ("Double?///x", "row 4, column C: 'x'"),
                ("Notes///lost", "row 4, column C: 'lost'"),
                ("Notes///Ana won", "row 4, column C: 'Ana won'"),
                ("Notes///Ana won this one", "row 4, column C"),
                ("Notes///goes to Ana", "row 4, column C"),
                ("Notes///replayed", "row 4, column C"),
                ("Notes///practice hand", "row 4, column C"),
                ("Notes///counts twice", "row 4, column C"),
                ("Notes///ungültig", "row 4, column C"),
                ("Notes///forgot the bonus", "row 4, column C"),
                ("Loser/Ana/Ana/Bo/Bo/Ana/Ana", "row 2, column C: 'Ana' under 'Loser'"),
                ("Notes///+25", "row 4, column C"),
                ("Notes///gin, add 25", "row 4"),
                ("Notes///doesn't count", "row 4, column C"),
                ("Notes///spade so doubled", "row 4, column C"),
                ("Factor/1/1/2/1/1/1", "column C"),
                ("Total/85/45/20/10/85/75", "row 2, column C: '85' under 'Total'"),
                ("Date/14.03.2026/14.03.2026/13.03.2026", "row 4, column C: .* runs backwards"),
                ("Date/1 Apr/31 Mar/31 Mar", "row 3, column C: '31 Mar' .*runs backwards"),
                ("Date/01-04-2026/31-03-2026", "row 3, column C: .* runs backwards"),
                ("Päivä/2026-03-14/2026-03-13", "row 3, column C: .* runs backwards"),
                ("Time/0:10/23:50/23:30", "row 3, column C: '23:50' .*runs backwards"),
                ("Time/9:40 pm/9:20 pm", "row 3, column C: .* runs backwards"),
                ("Time/21.40/21.20", "row 3, column C: .* runs backwards"),
                ("Date/46095/46095/46094", "row 4, column C: .* runs backwards"),
                ("id/6/5/4/3/2/1", "column C: .* runs backwards"),
            )
        ),
        ("winner,points/14 March/Ana,5/13 March/Bo,6", "row 4, column A: .* runs backwards"),
        (f"Newest first/{HANDS}", "row 1, column A: 'Newest first'"),
        (f"Read from the bottom up/{HANDS}", "row 1, column A"),
        (f"Low score wins/{COLUMNS}", "row 1, column A"),
        (f"Points against/{COLUMNS}", "row 1, column A"),
        (f"{HANDS}/* misdeal", "row 8, column A"),
        (f"{HANDS}/Gin bonuses not included", "row 8, column A"),
        (f"{HANDS}/Bo gets a head start of twenty", "row 8, column A"),
        (f"{TYPED}/Total Ana:215 Bo:55", "row 7, column A"),
        ("Round,Ana deadwood,Bo deadwood/1,0,22/2,13,0", "row 1, column B: 'Ana deadwood'"),
        ("Ana (count),Bo (count)/0,22/13,0", "row 1, column A"),
        ("Deadwood/Ana,Bo/0,22/13,0", "row 1, column A: 'Deadwood'"),
        ("Winner,Ana,Bo/Ana,0,22/Bo,13,0", "row 2, column A: 'Ana' under 'Winner'"),
        ("winner,points (without bonus)/Ana,5", "row 1, column B"),
        ("Loser,Points/Ana,5/Bo,6", "has no column 'winner'"),
        ("Winner,Points/Ana,14/Ana,②", "row 3: points .* not '②'; write one number"),
        ("Ana,Bo/14,/❷,/,9", "row 3: points .* not '❷'"),
        ("Winner,Points/Ana,14/Bo,8²", "row 3: points .* not '8²'"),
        ("Winner,Points/Ana,14/Ana ②,8", "may be one player"),
        ("Hand,Ana,Bo/1,35+25,/2,45,/3,,20/4,35+25,/5,25+25,", r"row 2: points .* not '35\+25'"),
        ("Hand,Ana,Bo/1,W,L/2,L,W", "row 1: .* has too few columns of scores"),
        ("Ana,Bo/60,-60/105,-105/85,-85/75,-75", "row 2 to row 5: .* or the lead so far"),
        (f"Name,Score/{LOSERS.replace('45', '')}", "row 4: there is no number"),
        ("Ana,Bo/60,-45", "row 2: points must be from 1"),
        ("winner,points/Ana,20/Ana (lost),15/Bo,5", r"row 3, column A: 'Ana \(lost\)'"),
        ("Hand,Ana,Bo/Handicap,20,0/1,0,15/2,30,0", "row 2, column A: 'Handicap'"),
        ("Name,Score/Ana,10/Ana,25/Bo,8/Ana,40/Bo,30/Ana,61/Bo,35", "--layout running"),
        (f"Played to 150/{HANDS}", "row 1, column A: 'Played to 150'"),
        (f"Bo starts with 20/{HANDS}", "row 1, column A"),
        (f"{HANDS}/Bo also won twenty", "row 8, column A"),
        (f"{HANDS}/Hand 3 void", "row 8, column A"),
        (f"{HANDS}/Bo wins,12", "row 8, column B: '12'"),
        (f"{HANDS}/Ana boxes,125", "row 8: these may be points to add"),
        (f"{TYPED}/Bo:12 (gin)", "row 7, column A"),
    ],
)
def test_gin_refuses(read, sheet, message):
    with pytest.raises(InputError, match=message):
        read(gin, sheet)


@pytest.mark.parametrize(
    "sheet",
    [
        "Ana:70 Bo:50 Cy:30/Ana:40 Bo:60 Cy:50/Ana:80 Bo:25 Cy:45",
        "Friday/Ana:190:0:0/Bo:135:1/Cy:125",
        f"Rinjonas: points, dashes and fines/{ACROSS}",
        f"{ACROSS}/No fines, and no dashes for Cy",
        f"{ACROSS}/Result: Ana +4, Bo -2, Cy -2",
        f"{ACROSS}/Ana played a fine hand",
        f"Three deals at Cy's/{ACROSS}",
        f"{ACROSS}/---,---,---,---/Total,190,135,125",
        beside(ACROSS, "Suit,Turned card,Check/H,9H,150/S,KS,150/H,7H,150"),
        beside(ACROSS, "Trumps,Winner/♥,Ana/♠,Bo/♠,Ana"),
        beside(DOWN, "cents///////4/-2/-2"),
    ],
)
def test_rinjonas_reads(read, sheet):
    scored = read(rinjonas, sheet)
    assert (scored["cents"], scored["notes"]) == ({"Ana": 4, "Bo": -2, "Cy": -2}, [])


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        *(
            (f"{ACROSS}/{note}", "row 5, column")
            for note in (
                "Cy had 3 dashes",
                "Cy had three dashes",
                "Cy got a dash in the last deal",
                "Cy ---",
                ",,,---",
                ",,,-",
                "* = dash",
                "Cy took three empty tricks",
                "Bo paid Ana a nickel",
                "Fines: Bo paid Ana 5",
                "Bo paid Ana 4",
                "Bo paid Ana five cents",
                "Bo lost the left bower to Ana",
                "sakko Bo 5",
                "Deal 2: Bo -5",
                "Cents,+9,-7,-2",
            )
        ),
        (f"Cy has 3 dashes/{ACROSS}", "row 1, column A"),
        (beside(ACROSS, "notes//Cy 3 dashes"), "row 3, column E"),
        (beside(ACROSS, "notes//---"), "row 3, column E"),
        (ACROSS.replace("Cy", "Cy ---"), "row 1, column D"),
        (beside(ACROSS, "notes//bower caught"), "row 3, column E"),
        (f"{ACROSS}/Total,190,135,125,Cy had 3 dashes", "row 5, column E"),
        (DOWN.replace("3,Cy", "3,Cy ---"), "row 10, column B"),
        (beside(ACROSS, "Ana fines,Bo fines") + "/,,,,5,-5", "row 5: these fines have no points"),
        (beside(DOWN, "dashes") + "//,Ana,190/,Bo,135,3/,Cy,125", "row 13: the sum has dashes"),
    ],
)
def test_rinjonas_refuses(read, sheet, message):
    with pytest.raises(InputError, match=message):
        read(rinjonas, sheet)

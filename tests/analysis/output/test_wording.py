"""What the verbs print reads as English, and claims no more than is known."""

import re

import pytest

from analysis import gin, rinjonas
from analysis.cli import run
from analysis.output.first_person import retold
from tests.analysis.reading.test_half_remembered import WHOLE
from tests.analysis.reading.test_records import BY_HAND, RINJONAS

QUICK = {"worlds": 4, "seed": 1}
ELEVEN = "7H 8H 9H KS KC 2C 3C 4C 6S QD 5D"


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("0. Me passes", "0. I pass"),
        ("4. Me takes 4S, discards 8H, knocks", "4. I take 4S, discard 8H, knock"),
        ("Me lays off 5H", "I lay off 5H"),
        ("3. Me plays AS: 14 to Me", "3. I play AS: 14 to Me"),
        ("1. Me Too passes", "1. Me Too passes"),
        ("upcard 4S", "upcard 4S"),
    ],
)
def test_a_line_of_a_record_is_retold_in_the_first_person(line, told):
    assert retold(line, ["Me", "Me Too"]) == told


@pytest.mark.parametrize(
    ("verbs", "record", "said"),
    [
        (gin, WHOLE, ["I pass", "I have 37"]),
        (rinjonas, BY_HAND[RINJONAS].replace("Ana", "Me"), ["I play AS"]),
        (rinjonas, BY_HAND[RINJONAS].replace("Cy", "Me"), ["I deal; 9H turned, hearts trumps"]),
    ],
    ids=["gin", "rinjonas", "rinjonas as dealer"],
)
def test_a_player_called_me_says_i(verbs, record, said):
    text = str(verbs.replay(record=record))
    if "Me holds" in record:
        text += str(verbs.review(record, detail=True, **QUICK))
    assert [each for each in said if each not in text] == []
    assert re.findall(r"\bMe [a-z]+s\b", text) == []


def test_advice_cites_the_play_only_if_there_was_some():
    dealt = rinjonas.advise("JH AH 9H 7H AS TS 8S TC 7C KD QD 8D", turned="9H", **QUICK)
    assert "With no play to go by" in str(dealt)
    assert "With no play to go by" in str(gin.advise(ELEVEN[3:], upcard="7H", **QUICK))
    assert "By the play so far" in str(gin.advise(ELEVEN, turn=9, **QUICK))


@pytest.mark.parametrize("game", ["gin", "rinjonas"])
def test_the_list_of_verbs_cuts_no_summary_short(game, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert run([game, "--help"]) == 0
    assert re.findall(r".*\w\.\.\.$", capsys.readouterr().out, re.MULTILINE) == []

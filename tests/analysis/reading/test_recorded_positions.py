"""Records that begin at a position, or at the totals of a sheet."""

import random

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.gin.model.cards import card_names
from analysis.gin.model.score_sheet import ScoreSheet, sheet_facts
from analysis.gin.reading.recorded_position import position_facts
from analysis.reading.records.read_record import read_record
from analysis.reading.records.record_field import Field
from analysis.reading.records.recorded_positions import decision_at, played_moves
from analysis.reading.records.referee import REFEREE
from analysis.rinjonas.game import RINJONAS
from analysis.scoring.record_files import file_contents
from simcore.bits import NO_CARD
from simcore.cards import NAMES
from simcore.gin.view import DISCARD
from tests.analysis.reading.test_records import AT_A_POSITION

GIN_TEXT = """players Ana, Bo
sheet Ana:70/33/12 Bo:16
Bo deals
Ana holds 7H 8H 9H KS KC KD 2C 3C 4C 6S QD
position seat 0
position turns 6
position stock 26
position drawn KD
position my_known KD
position their_known 5S
position pile QH
position threw QH ? KD
Ana discards QD
Bo draws ?, discards 2H
"""
RINJONAS_TEXT = """players Ana, Bo, Cy
Cy deals
Ana holds JH AH 7H AS TS 7S KC QC TD 8D
turned 9H
position move 4
trick AS 8S QS
trick JH 8H 9H
"""


def referee_of(record):
    return GIN[REFEREE](record.rules, Field(record.data), record.players)


def as_text(record):
    return file_contents(record, ".txt").decode()


def cut_at(record, referee, place, stop):
    """The rest of that hand, as a record that begins where the referee stands."""
    position, hand = referee.position(), record.deals[place]
    moves = [dict(move) for move in hand["moves"][stop.number :]]
    if moves and position.decision == DISCARD:
        del moves[0]["draw"], moves[0]["card"]
    hand = hand | {
        "cards": list(map(card_names, referee.table["hands"])),
        "upcard": NAMES.get(position["upcard"]),
        "position": position_facts(position),
        "moves": moves,
    }
    sheet = sheet_facts(record.rules, referee.table["sheet"])
    return {"format": 2, "rules": record.data["rules"], "sheet": sheet, "hands": [hand]}


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        ("heuristic", "max_hands=4"),
        ("heuristic:knock_at=0", "oklahoma:spade_doubles=true,last_discard_knock=true,max_hands=3"),
        ("random", "max_turns=9,max_hands=2"),
    ],
)
def test_a_gin_hand_can_be_cut_at_any_decision(players, rules):
    record = read_record(GIN, gin.replay(players, players, rules=rules, seed=2))
    referee, made = referee_of(record), list(played_moves(record))
    for count, (place, stop) in enumerate(referee.stops()):
        cut = read_record(GIN, cut_at(record, referee, place, stop))
        assert read_record(GIN, as_text(cut)).data == cut.data
        for key in ("outcome", "final", "deadwood", "points"):
            assert cut.deals[0][key] == record.deals[place][key]
        rest = [each for each in made[count:] if each.deal == place]
        for now, then in zip(played_moves(cut), rest, strict=True):
            assert now.move == then.move
            assert now.position.to_dict()["position"] | {"their_passes": []} == (
                then.position.to_dict()["position"] | {"their_passes": []}
            )
            passes = now.position["their_passes"], then.position["their_passes"]
            assert passes[0] == passes[1] or now.position.seat != rest[0].position.seat
            assert not passes[0] & ~passes[1]
            # The other seat's view lacks its own earlier draws, and must have none of this seat's.
            drew = (each.position.view["drew"][: now.position["turns"]] for each in (now, then))
            shown, true = drew
            assert np.all((shown == true) | (shown == NO_CARD))


@pytest.mark.parametrize("rules", ["hollywood", "standard", "columns=5,strict_count=true"])
def test_any_sheet_is_carried_over_exactly(rules):
    rules, chance = gin.rules(rules), random.Random(4)
    hand = {"dealer": 0, "cards": ["?", "?"], "upcard": "7H"}
    for _ in range(15):
        kept = ScoreSheet(rules)
        while not kept.finished:
            told = {"format": 2, "sheet": sheet_facts(rules, kept.sheet), "hands": [hand]}
            record = read_record(GIN, as_text(read_record(GIN, told, rules)))
            assert referee_of(record).through().table["sheet"].tobytes() == kept.sheet.tobytes()
            kept.enter(int(chance.random() < 0.3), chance.randint(1, 60))


def test_a_written_gin_position_is_the_one_that_can_be_typed():
    typed = gin.position(
        "7H 8H 9H KS KC KD 2C 3C 4C 6S QD",
        taken="KD",
        turn=4,
        they_took="5S",
        discards="QH",
        sheet="me:70/33/12 them:16",
    ).to_dict()["position"]
    written = decision_at(read_record(GIN, GIN_TEXT), move=0)[0].to_dict()["position"]
    same = typed.keys() - {"my_discards", "their_discards"}
    assert {key: written[key] for key in same} == {key: typed[key] for key in same}
    shown = str(gin.replay(record=GIN_TEXT))
    assert "The record begins after 6 turns: Ana moves, with 26 cards in the stock." in shown
    assert "Earlier, Ana had 70 / 33 / 12." in shown


def test_the_manuals_position_goes_on_to_the_next_decision():
    position, _ = decision_at(read_record(GIN, AT_A_POSITION))
    assert (position.kind, position["turn"], position["stock"]) == ("draw", 5, 25)


def test_the_plays_before_a_rinjonas_position_are_not_the_records_moves():
    record = read_record(RINJONAS, RINJONAS_TEXT)
    assert [each.number for each in played_moves(record)] == [4]
    assert read_record(RINJONAS, as_text(record)).data == record.data
    assert "begins at the position before move 4" in str(rinjonas.replay(record=RINJONAS_TEXT))


def test_format_2_is_written_only_where_it_is_needed():
    plain = RINJONAS_TEXT.replace("position move 4", "format 2")
    assert [read_record(RINJONAS, each).data["format"] for each in (plain, RINJONAS_TEXT)] == [1, 2]
    dealt = "players Ana, Bo\n{} Ana:37\nAna deals\nupcard 7H\n"
    formats = [read_record(GIN, dealt.format(key)).data["format"] for key in ("before", "sheet")]
    assert formats == [1, 2]


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("6S QD\n", "?\n", "line 4: a position needs all 10 or 11 cards"),
        ("position stock 26\n", "", "'stock' is missing"),
        ("stock 26", "stock 31", "leaves the pile 0 cards"),
        ("stock 26", "stock 2", "the hand is dead"),
        ("turns 6", "turns 2", "line 6: expected a whole number from 5 to 199"),
        ("turns 6", "turns 900", "line 6: expected a whole number"),
        ("turns 6", "turns", "write a key and its value"),
        ("turns 6", "turn 6", "unknown key 'turn'"),
        ("drawn KD", "drawn AD", "line 8: AD must be one of this seat's eleven"),
        ("pile QH", "pile QH 7H", "7H must be in the pile or a hand, not both"),
        ("their_known 5S", "their_known QH", "QH must be in the other hand"),
        ("my_known KD", "my_known AD", "AD must be in this seat's hand"),
        ("pile QH", "my_discards QH", "QH must be in the pile, or known to be held"),
        ("threw QH", "threw ? ? ? ? QH", "threw has 7 cards, for 6 turns"),
        ("threw QH", "threw AD", "AD must be among the cards that this seat has seen"),
        ("pile QH", "pile QH\nposition knock_limit 5", "from 9 to 9"),
        ("Ana discards QD", "Ana draws AD, discards QD", "the card is already drawn"),
        ("Ana discards QD", "Ana discards KD", "was just taken from the pile"),
        ("Ana discards QD", "Bo discards QD", "it is the turn of seat 0"),
        ("draws ?, discards 2H", "draws QH", "it is in the pile"),
        ("draws ?, discards 2H", "draws 5S", "it is held by seat 1"),
        ("70/33/12", "70/33/52", "line 2: 'Ana' cannot have 33 in column 2 and 52"),
        ("70/33/12", "lots", "write the columns of each player"),
        ("Bo:16", "Bo:16\nsheet entries Ana:3/2", "line 3: expected a whole number from 1"),
        ("Bo:16", "Bo:16\nsheet entries Ana:3/2/1", "line 3: expected a whole number from 1"),
        ("Bo:16", "Cy:16", "unknown player 'Cy'"),
    ],
)
def test_a_gin_position_that_cannot_be_is_refused(old, new, why):
    with pytest.raises(InputError, match=why):
        read_record(GIN, GIN_TEXT.replace(old, new))


def test_only_a_first_deal_begins_at_a_position_and_within_its_moves():
    record = rinjonas.replay(*["simple"] * 3, seed=1).to_dict()
    record["deals"][1]["position"] = {"move": 3}
    with pytest.raises(InputError, match="only the first deal can begin at a position"):
        read_record(RINJONAS, record)
    with pytest.raises(InputError, match="line 5: expected a whole number from 0 to 7"):
        read_record(RINJONAS, RINJONAS_TEXT.replace("move 4", "move 8"))

"""The referee gives the worked examples' answers, and refuses doctored records."""

import pytest

from tests.referee import gin, rinjonas
from tests.referee import worked_examples as examples


def cases(fields, table):
    return pytest.mark.parametrize(fields, table.values(), ids=table.keys())


def doctored(record, path, value):
    """The record with one value replaced; `path` is like "hands.0.points"."""
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    part = record
    for key in parents:
        part = part[key]
    part[last] = value
    return record


# Gin: the pieces


@cases("cards, least", examples.GIN_DEADWOOD)
def test_deadwood(cards, least):
    assert gin.deadwood(cards) == least


@cases("cards, best, least", examples.GIN_BEST_DISCARD)
def test_best_discard(cards, best, least):
    assert {c: left for c, left in gin.discards(cards).items() if left <= least} == {best: least}


@cases("cards, limit, taken, knocks", examples.GIN_KNOCKS)
def test_knocks(cards, limit, taken, knocks):
    assert [c for c, left in gin.discards(cards, taken).items() if left <= limit] == knocks.split()


@cases("knocker, defender, outcome, points", examples.GIN_SHOWDOWNS)
def test_showdown(knocker, defender, outcome, points):
    assert gin.showdown(knocker, defender) == (outcome, points)


@cases("cards, pile, melds", examples.GIN_SPREADS)
def test_spread(cards, pile, melds):
    assert gin.spread(cards, pile) == {frozenset(meld.split()) for meld in melds}


def test_spreading_runs_would_be_undercut():
    _, defender, _, _ = examples.GIN_SHOWDOWNS["the spread matters"]
    assert gin.defence(defender, ["8S 9S TS", "8C 9C TC", "8D 9D TD"]) == 3


def test_equal_deadwood_can_be_a_tie():
    knocker, defender, _, _ = examples.GIN_SHOWDOWNS["equal deadwood"]
    assert gin.showdown(knocker, defender, {"equal_deadwood": "tie"}) == ("tie", 0)


@cases("wins, running", examples.GIN_RUNNING_TOTALS)
def test_running_totals(wins, running):
    sheet = gin.sheet(wins)
    assert sheet.running == running
    assert not sheet.finished
    assert sheet.totals == [sum(totals) for totals in running]


@cases("wins, rules, totals", examples.GIN_SHEETS)
def test_sheet(wins, rules, totals):
    sheet = gin.sheet(wins, rules)
    assert sheet.finished
    assert sheet.totals == totals


def test_a_win_worth_nothing_prevents_the_shutout():
    assert gin.sheet([(0, 110)], gin.PRESETS["modern"]).totals == [345, 0]
    assert gin.sheet([(1, 0), (0, 110)], gin.PRESETS["modern"]).totals == [235, 25]


# Gin: records


def turn(seat, draw, card, discard, spread=None, layoffs=""):
    move = {"seat": seat, "draw": draw, "card": card, "discard": discard, "knock": bool(spread)}
    if spread:
        move |= {"spread": [meld.split() for meld in spread], "layoffs": layoffs.split()}
    return move


def passes():
    return [{"seat": 0, "draw": "pass"}, {"seat": 1, "draw": "pass"}]


def one_hand(cards, upcard, moves, outcome, points, **rules):
    """A match cut off after one hand, dealt by seat 1."""
    hand = {"dealer": 1, "cards": [held.split() for held in cards], "upcard": upcard}
    return {
        "format": 1,
        "game": "gin",
        "rules": {"max_hands": 1} | rules,
        "players": ["a", "b"],
        "hands": [hand | {"moves": moves, "outcome": outcome, "points": points}],
        "finished": False,
        "totals": points,
    }


def undercut():
    cards = examples.GIN_SHOWDOWNS["chained layoff"][:2]
    knock = turn(0, "stock", "JS", "JS", ["7H 8H 9H", "KS KC KD", "2C 3C 4C"], "5H 6H")
    return one_hand(cards, "8D", [*passes(), knock], "undercut", [0, 27])


def big_gin():
    cards = examples.GIN_SHOWDOWNS["no layoff on gin"][:2]
    knock = turn(0, "pile", "9S", None, ["AS 2S 3S 4S", "9H 9D 9C 9S", "JD QD KD"])
    return one_hand(cards, "9S", [knock], "gin", [51, 0], big_gin_bonus=31)


def stalled():
    kings = ["KH", "KC", "KD"]
    moves = [turn(n % 2, "pile", kings[n % 3], kings[(n + 1) % 3]) for n in range(200)]
    return one_hand(*examples.GIN_LOOP, moves, "stalled", [0, 0])


def dead(*extra, **rules):
    """Both throw whatever they draw; the last discard is the 9S, with seat 1 to move."""
    cards = ["5S 7H 6C 6D 6H TC JC QC KC 8C", "AS 2S 3S 4S 9H 9D 2C JD QD KD"]
    stock = [card for card in gin.DECK if card not in f"{cards} KH 9S"]
    moves = [turn(n % 2, "stock", card, card) for n, card in enumerate([*stock[:28], "9S"])]
    return one_hand(cards, "KH", [*passes(), *moves, *extra], "dead", [0, 0], **rules)


@pytest.mark.parametrize("make", [undercut, big_gin, stalled, dead])
def test_true_gin_records_pass(make):
    gin.check(make())


@pytest.mark.parametrize(
    ("make", "path", "value", "message"),
    [
        (undercut, "hands.0.upcard", "7H", "21 different cards"),
        (undercut, "hands.0.moves.0.seat", 1, "hand 0: move 0: seat"),
        (undercut, "hands.0.moves.1.draw", "stock", "may only pass or pile"),
        (undercut, "hands.0.moves.2.draw", "pile", "may only stock"),
        (undercut, "hands.0.moves.2.card", "QS", "not in the stock"),
        (undercut, "hands.0.moves.2.discard", "6S", "knocked with 10"),
        (undercut, "hands.0.moves.2.discard", None, "do not all meld"),
        (undercut, "hands.0.moves.2.knock", False, "stop before"),
        (undercut, "hands.0.moves.2.spread", [["7H", "8H", "9H"]], "outside the spread"),
        (undercut, "hands.0.moves.2.layoffs", ["5H"], "cannot lay off"),
        (undercut, "hands.0.moves.2.layoffs", ["6H"], "after the layoffs"),
        (undercut, "hands.0.outcome", "knock", "outcome"),
        (undercut, "hands.0.points", [0, 26], "points"),
        (undercut, "rules.max_hands", 2, "stops early"),
        (undercut, "finished", True, "finished"),
        (undercut, "totals", [0, 52], "totals"),
        (big_gin, "hands.0.moves.0.layoffs", ["5S"], "layoffs on gin"),
        (big_gin, "rules.big_gin_bonus", 20, "eleven-card gin"),
        (big_gin, "rules.spade_doubles", True, r"should be \[102, 0\]"),
        (stalled, "hands.0.moves.0.discard", "KH", "just taken"),
        (stalled, "hands.0.moves.1.card", "KH", "top of the pile"),
        (stalled, "rules.max_turns", 199, "after the hand had ended"),
        (dead, "hands.0.outcome", "stalled", "outcome"),
    ],
)
def test_doctored_gin_records_are_refused(make, path, value, message):
    with pytest.raises(AssertionError, match=message):
        gin.check(doctored(make(), path, value))


def test_the_last_discard_may_be_taken_only_to_knock():
    knock = turn(1, "pile", "9S", "2C", ["AS 2S 3S 4S", "9H 9D 9S", "JD QD KD"])
    record = dead(knock, last_discard_knock=True)
    record["hands"][0] |= {"outcome": "gin", "points": [0, 45]}
    gin.check(record | {"totals": [0, 45]})
    with pytest.raises(AssertionError, match="after the hand had ended"):
        gin.check(dead(knock))
    with pytest.raises(AssertionError, match="without knocking"):
        gin.check(dead(turn(1, "pile", "9S", "2C"), last_discard_knock=True))


def test_the_loser_deals_next():
    record = doctored(undercut(), "rules.max_hands", 2)
    record |= {"hands": record["hands"] * 2, "totals": [0, 81]}
    with pytest.raises(AssertionError, match="hand 1: dealer"):
        gin.check(record)
    gin.check(doctored(record, "rules.next_dealer", "winner"))


def test_simple_play_is_recognised():
    gin.check_simple(undercut(), 0)
    gin.check_simple(undercut(), 1)
    gin.check_simple(big_gin(), 0)
    with pytest.raises(AssertionError, match="taking KH"):
        gin.check_simple(stalled(), 0)
    with pytest.raises(AssertionError, match="without 6S"):
        gin.check_simple(doctored(undercut(), "hands.0.moves.2.discard", "6S"), 0)
    with pytest.raises(AssertionError, match="knock with 6"):
        gin.check_simple(doctored(undercut(), "hands.0.moves.2.knock", False), 0)


# Rinjonas


@cases("trumps, led, hand, allowed", examples.RINJONAS_LEGAL)
def test_legal(trumps, led, hand, allowed):
    assert rinjonas.legal(hand, led, trumps) == set(allowed.split())


@cases("trumps, trick, best, points", examples.RINJONAS_TRICKS)
def test_trick(trumps, trick, best, points):
    assert trick.split()[rinjonas.winner(trick, trumps)] == best
    assert rinjonas.worth(trick, trumps) == points


@pytest.mark.parametrize("trick", ["TS JS 9S", "9S TS 8S", "TD QD 9D", "9D TD AS"])
def test_a_low_ten_ranks_just_above_the_nine(trick):
    assert rinjonas.winner(trick, "D", {"ten_low": True}) == 1


@cases("points, dashes, cents", examples.RINJONAS_SETTLEMENTS)
def test_settlement(points, dashes, cents):
    assert rinjonas.settlement(points, dashes) == cents


@cases("tricks, fines", examples.RINJONAS_TRICKLESS)
def test_trickless_fines(tricks, fines):
    assert rinjonas.trickless_fines(tricks) == fines


@cases("trumps, led, thrown, excluded", examples.RINJONAS_INFERENCE)
def test_inference(trumps, led, thrown, excluded):
    others = rinjonas.DECK - {led, thrown}
    forcing = {card for card in others if thrown not in rinjonas.legal({thrown, card}, led, trumps)}
    assert forcing == set(excluded.split())


def three_sweeps():
    """The same deal three times over: its dealer takes every trick, and the left bower."""
    hands = [
        "JH AH TH KH QH 9H 8H AS AD AC KC TC",
        "JD 7S 8S 9S TS JS QS KS 7C 8C",
        "7H 7D 8D 9D TD QD KD 9C JC QC",
    ]
    plays = (
        "7C 9C AC  JH JD 7H  9H 7S 7D  8H 8S 8D  AH 9S 9D "
        "TH TS TD  KH JS QD  QH QS JC  AS KS QC  AD 8C KD"
    )
    from_dealer = {
        "hands": [hand.split() for hand in hands],
        "points": [150, 0, 0],
        "tricks": [10, 0, 0],
        "dashes": [2, 0, 0],
        "bower_fines": [5, -5, 0],
        "trickless_fines": [4, -2, -2],
    }
    deals = [
        {"dealer": dealer, "turned": "9H", "discards": ["KC", "TC"], "plays": plays.split()}
        | {key: [row[(seat - dealer) % 3] for seat in range(3)] for key, row in from_dealer.items()}
        for dealer in range(3)
    ]
    return {
        "format": 1,
        "game": "rinjonas",
        "rules": {},
        "players": ["a", "b", "c"],
        "deals": deals,
        "points": [150, 150, 150],
        "dashes": [2, 2, 2],
        "settlement": [0, 0, 0],
        "cents": [0, 0, 0],
    }


def test_a_true_rinjonas_record_passes():
    rinjonas.check(three_sweeps())


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("deals.0.turned", "7H", "does not hold the turned"),
        ("deals.0.hands.1.0", "7S", "not the 32 cards"),
        ("deals.0.discards", ["KC", "AC"], "an ace"),
        ("deals.0.discards", ["KC", "JH"], "a bower"),
        ("deals.1.plays.1", "7D", "deal 1: trick 0 .* seat 0 played 7D"),
        ("deals.0.plays.4", "8S", "may only .'JD'."),
        ("deals.0.points", [136, 0, 0], "points"),
        ("deals.0.trickless_fines", [8, -4, -4], "trickless fines"),
        ("deals.1", three_sweeps()["deals"][0], "deal 1: dealer"),
        ("rules.bower_fine_only_led", True, "bower fines"),
        ("rules.dashes", "deal", r"should be \[0, 1, 1\]"),
        ("settlement", [2, -1, -1], "settlement"),
        ("cents", [2, -1, -1], "cents"),
    ],
)
def test_doctored_rinjonas_records_are_refused(path, value, message):
    with pytest.raises(AssertionError, match=message):
        rinjonas.check(doctored(three_sweeps(), path, value))

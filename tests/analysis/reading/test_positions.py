"""Typed positions: they give the engine's own views, and impossible ones are refused."""

import re
from random import Random

import pytest

from analysis import gin, rinjonas
from analysis.cli.commands import GameCommands
from analysis.errors import InputError
from analysis.gin.game import GIN
from analysis.gin.reading import read_position as gin_asking
from analysis.reading.read_position import position_options
from analysis.rinjonas.game import RINJONAS
from analysis.rinjonas.model.cards import card_names, naming
from analysis.rinjonas.reading import read_position as rinjonas_asking
from simcore.cards import DECK, NAMES, NUMBERS
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE
from simcore.rinjonas.view import FOLLOW, LAY_ASIDE
from tests import ROOT
from tests.analysis.reading.engine_views import engine_steps, fields

TEN = "AS 2S 3S 9H 9D 9C JD QD 5C 6H"
ELEVEN = TEN + " KC"
TWELVE = "JH JD AH 9H AS TS 7S KC QC TD 8D 7D"
KEPT = "JH JD AH 9H AS TS 7S KC QC TD"


def ask_gin(cards, rules=None, **options):
    return gin_asking.read_position(gin.rules(rules), cards, **options)


def ask_rinjonas(cards, rules=None, **options):
    return rinjonas_asking.read_position(rinjonas.rules(rules), cards, **options)


@pytest.mark.parametrize("asking", [gin_asking, rinjonas_asking])
def test_every_option_has_help_and_is_in_the_manual(asking):
    game = GIN if asking is gin_asking else RINJONAS
    options = GameCommands(game.name).words["position_options"]
    assert position_options(game) == list(options)
    manual = (ROOT / "docs" / "reference/commands.md").read_text("utf-8")
    assert [name for name in options if f"`--{name.replace('_', '-')} " not in manual] == []


def test_eleven_cards_alone_are_a_first_discard_after_a_draw_from_the_stock():
    known = ask_gin(ELEVEN)
    view = known.view
    assert (known.decision, known.scored, view["turn"], view["stock"]) == (DISCARD, False, 1, 30)
    assert view["legal"] == view["hand"] == gin.card_set(ELEVEN)
    for words in ("first turn", "drew from the stock", "no score"):
        assert words in " ".join(known.assumed)


@pytest.mark.parametrize(
    ("cards", "options", "expected"),
    [
        (TEN, {"upcard": "7H"}, {"turns": 0, "dealer": 1, "stock": 31, "their_passes": 0}),
        (TEN, {"upcard": "7H", "dealer": "me"}, {"turns": 0, "their_passes": 1 << NUMBERS["7H"]}),
        (TEN, {"upcard": "7H", "turn": "4"}, {"turns": 6, "stock": 25, "dealer": 1}),
        (TEN, {"upcard": "7H", "turn": 4, "dealer": "Me"}, {"turns": 7, "stock": 24}),
        (TEN, {"upcard": "7H", "stock": 20, "they_took": "8S"}, {"turns": 12, "turn": 7}),
        (TEN, {"their_discards": ["KS", "?", "7 herc"]}, {"turns": 5, "upcard": NUMBERS["7H"]}),
        (ELEVEN, {"dealer": "me"}, {"turns": 1, "stock": 29}),
        (ELEVEN, {"dealer": "me", "turn": 3, "i_took": "9H"}, {"turns": 5, "stock": 26}),
        (ELEVEN, {"dealer": "me", "stock": 27, "i_took": "9H"}, {"turns": 4}),
        (ELEVEN, {"discards": "KS KH 2D 4D"}, {"turns": 3, "stock": 27}),
        (ELEVEN, {"i_took": "AS KC"}, {"my_known": gin.card_set("AS KC"), "deadwood": 31}),
        (ELEVEN, {"taken": "KC"}, {"legal": gin.card_set(TEN), "stock": 31, "upcard": -1}),
        (ELEVEN, {"sheet": "me:37 them:16"}, {"dealer": 0}),
        (ELEVEN, {"rules": "oklahoma", "upcard": "4S"}, {"knock_limit": 4}),
        (ELEVEN, {"rules": "spade_doubles=1", "first_upcard": "4S", "turn": 5}, {"multiplier": 2}),
    ],
)
def test_gaps_are_filled_with_the_earliest_turn_that_fits(cards, options, expected):
    view = ask_gin(cards, **options).view
    assert {key: view[key] for key in expected} == expected


def test_the_sheet_is_seen_from_the_asker(tmp_path):
    (tmp_path / "evening.csv").write_text("winner;points\nBo;16\nAna;37\nAna;21\n")
    for options in (
        {"sheet": "them:16 me:37 me:21"},
        {"sheet": [("Bo", 16), ("Ana", 37), ("Ana", 21)], "me": "ana"},
        {"sheet": tmp_path / "evening.csv", "me": "Ana"},
    ):
        known = ask_gin(ELEVEN, **options)
        assert known.scored
        assert known.view["sheet"]["totals"][:, :3].tolist() == [[58, 21, 0], [16, 0, 0]]
    assert ask_gin(ELEVEN, sheet="them:16").view["sheet"]["wins"].tolist() == [0, 1]


def test_the_last_discard_is_taken_in_order_to_knock():
    known = ask_gin(TEN, "last_discard_knock=true", upcard="KD", stock=2)
    assert (known.decision, known.view["drawn"]) == (DISCARD, NUMBERS["KD"])


@pytest.mark.parametrize(
    ("cards", "options", "cause"),
    [
        ("AS 2S", {}, "not 2"),
        (TEN, {}, "--upcard"),
        (TEN, {"upcard": "AS"}, "AS is given twice"),
        (TEN, {"upcard": "7X"}, "--upcard: unknown rank or suit"),
        (ELEVEN, {"discards": "KS 9H"}, "9H is given twice"),
        (
            TEN,
            {"upcard": "7H", "turn": 3, "my_discards": "AC AD", "first_upcard": "AH"}
            | {"they_took": "AC 8S"},
            "8S in --they-took cannot have been on the pile",
        ),
        (TEN, {"upcard": "7H", "turn": 1, "they_took": "8S 8D"}, "8S or 8D in --they-took"),
        (
            TEN,
            {"stock": 28, "my_discards": "AC AD", "their_discards": "KS 7H", "first_upcard": "AH"}
            | {"they_took": "8S"},
            "8S in --they-took cannot have been on the pile",
        ),
        (ELEVEN, {"they_took": "9H"}, "9H is given twice"),
        (ELEVEN, {"my_discards": "KS", "their_discards": "KS 2D"}, "KS is given twice"),
        (ELEVEN, {"my_discards": "KS ? KS"}, "KS appears twice"),
        (ELEVEN, {"first_upcard": "KS", "my_discards": "KS"}, "KS is given twice"),
        (ELEVEN, {"drawn": "KC", "i_took": "KC"}, "KC is in --i-took"),
        (ELEVEN, {"drawn": "KS"}, "KS, must be one of"),
        (ELEVEN, {"drawn": "KC", "taken": "KC"}, "not both"),
        (ELEVEN, {"turn": 2, "my_discards": "KS KH"}, "you had 1 turn"),
        (ELEVEN, {"turn": 2, "stock": 10}, "at least 27 cards"),
        (ELEVEN, {"stock": 29, "discards": "KS KH 2D 4D"}, "leaves the pile 2 cards"),
        (ELEVEN, {"stock": 31}, "stock of 31"),
        (ELEVEN, {"stock": 1}, "dead"),
        (ELEVEN, {"turn": 40}, "dead"),
        (TEN, {"upcard": "KD", "stock": 2}, "dead"),
        (TEN, {"upcard": "KS", "stock": 2, "rules": "last_discard_knock=1"}, "KS, lets you"),
        (TEN, {"upcard": "KS", "my_discards": "KS", "they_took": "KS"}, "KS so soon"),
        (ELEVEN, {"turn": 6, "rules": "max_turns=9"}, "stalled"),
        (ELEVEN, {"rules": "oklahoma"}, "--first-upcard"),
        (ELEVEN, {"dealer": "you"}, "unknown dealer"),
        (ELEVEN, {"sheet": "me:60 me:60", "rules": "standard"}, "finished"),
        (ELEVEN, {"sheet": "Ana:60"}, "--me"),
        (ELEVEN, {"sheet": "Ana:60 Bo:3", "me": "Cy"}, "'Cy' is not on the sheet"),
    ],
)
def test_impossible_gin_positions_are_refused(cards, options, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        ask_gin(cards, **options)


def remembered(logged, view):
    """All that the seat could type, or None where a card went through the pile twice."""
    turns, seat = int(view["turns"]), view["seat"]
    mine, theirs = (range((turns + each) % 2, turns, 2) for each in (0, 1))
    took = [
        [NAMES[logged["drew"][t]] for t in own if logged["from_pile"][t]] for own in (mine, theirs)
    ]
    options = {
        "my_discards": [NAMES[logged["threw"][turn]] for turn in mine],
        "their_discards": [NAMES[logged["threw"][turn]] for turn in theirs],
        "i_took": took[0],
        "they_took": took[1],
        "first_upcard": NAMES[logged["deck"][20]],
        "dealer": "me" if view["dealer"] == seat else "them",
        "upcard": NAMES.get(view["upcard"]),
    }
    if int(view["hand"]).bit_count() == 11:
        options["drawn" if view["upcard"] >= 0 else "taken"] = NAMES[view["drawn"]]
    takes = [*took[0], *took[1], options.get("taken"), options["upcard"] in took[0] or None]
    takes = [card for card in takes if card]
    return options if len(set(takes)) == len(takes) and True not in takes else None


def typed_gin_positions(rules, players):
    for logged, steps in engine_steps(GIN, players, rules, 1, 0):
        for step in steps:
            asked = step.view is not None and step.decision != KNOCK_NOW
            if asked and (options := remembered(logged, step.view)):
                yield step, options


@pytest.mark.parametrize("players", [("simple", "heuristic"), ("random", "simple")], ids="-".join)
def test_a_hand_remembered_in_full_gives_the_engines_view(players):
    rules, checked = "oklahoma:spade_doubles=true,last_discard_knock=true,max_hands=8", 0
    for step, options in typed_gin_positions(rules, players):
        known = ask_gin(gin.card_names(step.view["hand"]), rules, **options)
        typed, true = fields(known.view), fields(step.view)
        assert known.decision == step.decision
        assert typed["dealer"] == (true["dealer"] != true["seat"])
        # Nobody is asked for their own earlier draws from the stock.
        assert all(
            one in (other, -1) for one, other in zip(typed["drew"], true["drew"], strict=True)
        )
        stale = ("drawn", "legal") if step.decision == TAKE else ()
        for key in ("seat", "dealer", "sheet", "drew", *stale):
            del typed[key], true[key]
        assert typed == true
        checked += 1
    assert checked > 80


def assert_sound(view):
    hand, pile, theirs = (int(view[key]) for key in ("hand", "pile", "their_known"))
    assert hand & pile == hand & theirs == pile & theirs == 0
    assert (DECK & ~(hand | pile | theirs)).bit_count() >= view["stock"] + 10 - theirs.bit_count()
    assert view["stock"] >= 2
    assert 31 - view["stock"] <= view["turns"] + (hand.bit_count() == 11)


def test_a_true_position_is_accepted_whatever_is_forgotten():
    rng = Random(1)
    for step, options in typed_gin_positions("max_hands=12", ("simple", "heuristic")):
        view = step.view
        options |= {"turn": view["turn"], "stock": view["stock"]}
        options |= {"discards": gin.card_names(view["pile"])}
        groups = [("my_discards", "their_discards", "i_took", "they_took", "first_upcard")]
        groups += [("discards",), ("turn", "stock"), ("dealer",), ("drawn",)]
        for key in (key for group in groups if rng.random() < 0.5 for key in group):
            options.pop(key, None)
        typed = ask_gin(gin.card_names(view["hand"]), **options).view
        assert_sound(typed)
        assert typed["pile"] & ~view["pile"] == typed["their_known"] & ~view["their_known"] == 0


def test_arbitrary_gin_options_give_a_sound_view_or_a_refusal():
    rng, pool, accepted = Random(2), ["KC", "9H", "KS", "KH", "2D", "4D", "7H", "8S", "TC", "3C"], 0
    lists = ("discards", "my_discards", "their_discards", "i_took", "they_took")
    for _ in range(1500):
        options = {key: rng.choice(pool) for key in ("upcard", "taken", "first_upcard")}
        options |= {key: rng.sample(pool[1:], rng.randrange(4)) for key in lists}
        options |= {"turn": rng.randrange(1, 9), "stock": rng.randrange(32), "dealer": "me"}
        options = {key: value for key, value in options.items() if rng.random() < 0.35}
        try:
            view = ask_gin(rng.choice([TEN, ELEVEN]), **options).view
        except InputError:
            continue
        assert_sound(view)
        accepted += 1
    assert accepted > 200


def test_twelve_cards_and_the_turned_one_are_the_dealers_choice():
    known = ask_rinjonas(TWELVE, turned="9H")
    assert (known.decision, known.scored) == (LAY_ASIDE, False)
    assert card_names(known.view["hand"] & ~known.view["legal"], known.names) == [
        *("JH", "JD", "AH", "AS")
    ]


@pytest.mark.parametrize(
    "totals", ["70,50,30", "70 / 50 / 30", [70, 50, 30], "right: 30 me:70 left=50"]
)
def test_the_rinjonas_score_is_read_in_the_order_of_play(totals):
    options = {"turned": "9H", "played": "8S 9S", "discards": "8D 7D", "dashes": {"left": 1}}
    known = ask_rinjonas(KEPT, totals=totals, fines="-5", **options)
    assert (known.decision, known.banked, known.view["deal"]) == (FOLLOW, -5, 1)
    assert known.view["totals"].tolist() == [70, 50, 30]
    assert known.view["dashes"].tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    ("cards", "options", "cause"),
    [
        (TWELVE, {"turned": None}, "--turned"),
        (TWELVE, {"turned": "8H"}, "8H is not in that hand"),
        (TWELVE, {"turned": "2H"}, "2H is not in the Rinjonas pack"),
        (TWELVE, {"dealer": "left"}, "--dealer must be me"),
        (TWELVE, {"played": "8S"}, "nothing is discarded or played"),
        (KEPT + " 8D", {}, "not 11"),
        (KEPT, {}, "9H was dealt to you"),
        (KEPT, {"played": "8S 9S"}, "give your two --discards"),
        (KEPT, {"played": "8S AS"}, "AS is given twice"),
        (KEPT, {"played": "8S", "dealer": "right"}, "the turn of the player on your left"),
        (KEPT, {"played": "8S 9S", "discards": "AD 7D"}, "not AD"),
        (KEPT, {"played": "8S 9S", "discards": "TC TH", "rules": "at_most_one_ten=1"}, "one ten"),
        (KEPT, {"played": "9H", "turned": "9H"}, "9H is given twice"),
        (KEPT, {"played": "8H", "turned": "8H"}, "8H falls to the player on your right"),
        ("AS KS", {}, "24 to 26 have been played"),
        (KEPT[3:], {"played": "8S 9S JH", "discards": "8D 7D"}, "JH is a revoke by you"),
        (KEPT[:-3], {"played": "TD 7C 8C", "turned": "8H"}, "no deal fits"),
        (TWELVE, {"totals": "70,50,20"}, "= 140"),
        (TWELVE, {"totals": "150,150,150"}, "finished"),
        (TWELVE, {"totals": "100,50"}, "me,left,right"),
        (TWELVE, {"totals": "me:100 me:50"}, "me,left,right"),
        (TWELVE, {"dashes": "1,0,0"}, "after 0 deals"),
        (TWELVE, {"totals": "70,50,30", "fines": 12}, "+12 cents"),
    ],
)
def test_impossible_rinjonas_positions_are_refused(cards, options, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        ask_rinjonas(cards, **{"turned": "9H"} | options)


@pytest.mark.parametrize(
    "rules", ["rinjonas", "reunion:at_most_one_ten=true", "ten_low=true,trickless_forfeits=true"]
)
@pytest.mark.parametrize("match", range(3))
def test_a_typed_rinjonas_position_is_the_engines_view(rules, match):
    for logged, steps in engine_steps(RINJONAS, ("random", "simple", "random"), rules, 1, match):
        names = naming(logged)
        for step in steps:
            true, seat = fields(step.view), step.seat
            for key in ("voids", "points", "tricks", "totals", "dashes"):
                true[key] = true[key][seat:] + true[key][:seat]
            for key in ("seat", "dealer", "winning"):
                true[key] = true[key] if true[key] < 0 else (true[key] - seat) % 3
            earlier = (logged["dashes"] - logged["deal_dashes"]).tolist()
            known = ask_rinjonas(
                card_names(true["hand"], names),
                rules,
                turned=names[true["turned"]],
                played=[names[card] for card in true["plays"]],
                discards=card_names(true["aside"], names),
                totals=true["totals"],
                dashes=earlier[seat:] + earlier[:seat],
            )
            assert (known.decision, known.names) == (step.decision, names)
            assert fields(known.view) == true

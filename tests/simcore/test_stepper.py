"""The stepper and the compiled match loop play the same game."""

from contextlib import nullcontext
from itertools import combinations
from random import Random

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.running.seating import Seating
from simcore.bits import NO_CARD
from simcore.cards import NUMBERS, members
from simcore.engine import IllegalMove
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE
from simcore.rng import derive, open_streams

TABLES = [
    (gin, ("expert", "random"), "hollywood:max_hands=12"),
    (gin, ("random", "random"), "oklahoma:last_discard_knock=true,max_hands=6"),
    (gin, ("simple", "heuristic"), "modern:max_turns=9,equal_deadwood=tie,max_hands=12"),
    (rinjonas, ("expert", "random", "heuristic"), "rinjonas"),
    (rinjonas, ("random", "simple", "random"), "reunion:at_most_one_ten=true,trickless_forfeits=1"),
]


def stepped_deals(seating, match):
    """The stepper at the end of each deal, beside the table that the match loop logged."""
    log, stepper = seating.play_logged(1, match).log, seating.stepper()
    stepper.table["match"], stepper.table["dealer"] = match, log[0]["dealer"]
    for logged in log:
        assert not stepper.match_is_over
        open_streams(stepper.table, stepper.views, derive(1, match), stepper.table["number"])
        stepper.deal(stepper.table["dealer"], logged["deck"].tolist())
        while stepper.decision is not None:
            answer = stepper.ask(seating.decisions)
            assert answer in stepper.answers()
            assert not stepper.is_forced or stepper.answers() == [0]
            stepper.make(answer)
        yield stepper, logged
        stepper.pass_the_deal()
    assert stepper.match_is_over


@pytest.mark.parametrize(("game", "players", "rules"), TABLES)
def test_whole_matches_leave_the_table_as_the_match_loop_does(game, players, rules):
    seating = Seating(game.rules(rules), tuple(map(game.strategy, players)))
    for match in range(8):
        for stepper, logged in stepped_deals(seating, match):
            fields = [name for name in logged.dtype.names if name != "rng"]
            assert [name for name in fields if np.any(stepper.table[name] != logged[name])] == []


@pytest.mark.parametrize(("game", "players", "rules"), TABLES[::3])
def test_every_answer_is_made_if_it_is_listed_and_else_refused(game, players, rules):
    seating, rng = Seating(game.rules(rules), tuple(map(game.strategy, players))), Random(1)
    logged, stepper = seating.play_logged(1, 0).log[0], seating.stepper()
    stepper.deal(logged["dealer"], logged["deck"].tolist())
    while stepper.decision is not None:
        listed, cards = stepper.answers(), members(stepper.view["hand"])
        tried = [*cards, *(1 << one | 1 << other for one, other in combinations(cards, 2))]
        is_yes_or_no = game is gin and stepper.decision != DISCARD
        for answer in [0, 1] if is_yes_or_no else tried:
            with nullcontext() if answer in listed else pytest.raises(IllegalMove):
                stepper.copy().make(answer)
        stepper.make(rng.choice(listed))
    assert stepper.answers() == []
    with pytest.raises(IllegalMove):
        stepper.make(0)


def test_gin_copes_with_cards_that_were_never_seen():
    mine, stepper = gin.card_set("7H 8H 9H KS KC 2C 3C 4C 6S QD"), gin.rules().stepper()
    stepper.deal(0, [*members(mine), *[NO_CARD] * 10, NUMBERS["5D"]])
    assert not stepper.name_held(1, NUMBERS["7H"])
    assert not stepper.name_top_of_stock(NUMBERS["5D"])
    for _ in range(3):  # both pass, and they draw
        stepper.make(False)
    stepper.make(gin.first(stepper.unseen_in(1)))  # a discard that was forgotten
    stepper.make(False)
    seen = stepper.seen()
    assert (stepper.decision, seen["hand"], seen["pile"]) == (TAKE, mine, gin.card_set("5D"))
    assert (seen["upcard"], seen["threw"][0], seen["their_discards"]) == (NO_CARD, NO_CARD, 0)

    assert stepper.name_top_of_stock(NUMBERS["AS"])
    stepper.make(False)
    stepper.make(NUMBERS["QD"])
    assert (stepper.decision, stepper.view["deadwood"]) == (KNOCK_NOW, 27)
    table = stepper.table
    stock = table["deck"][-table["stock"] :].tolist()
    everything = [
        *stock,
        *(card for each in (*table["hands"], table["pile"]) for card in members(each)),
    ]
    assert sorted(everything) == sorted(NUMBERS.values())

"""The Gin engine gives the worked examples' answers."""

import numpy as np
import pytest

from analysis import gin
from analysis.gin import card_names, card_set
from analysis.gin.game import GIN
from simcore.cards import NUMBERS, members
from simcore.gin import sheet as sheets
from simcore.gin.rules import OUTCOMES
from simcore.gin.showdown import best_layoffs, spread
from simcore.gin.stepper import GinStepper
from simcore.gin.table import deal
from tests.referee import worked_examples as examples
from tests.referee.test_referee import cases


def table_with(rules):
    """As numpy records, whose fields a kernel's plain Python can read too."""
    table, views = GIN.engine.set_table(gin.rules(rules).numbers(), [[], []])
    return table.base.view(np.recarray)[0], views.view(np.recarray)


def play(hands, upcard, player, rules=None):
    """One hand, dealt by seat 1, in which both seats answer with the same Python functions."""
    table, views = table_with(rules)
    top = [NUMBERS[name] for name in f"{hands[0]} {hands[1]} {upcard}".split()]
    table.deck = top + [card for card in NUMBERS.values() if card not in top]
    table.dealer = 1
    deal(table, views)
    stepper = GinStepper(table, views)
    while stepper.decision is not None:
        stepper.make(stepper.ask((player, player)))
    return table


def sheet_after(wins, rules=None):
    table, _ = table_with(rules)
    for seat, points in wins:
        sheets.enter(table.sheet, table.rules, seat, points)
    return table.sheet, table.rules


@cases("cards, least", examples.GIN_DEADWOOD)
def test_deadwood(cards, least):
    assert gin.deadwood(card_set(cards)) == least
    assert gin.hand(cards).to_dict()["deadwood"] == least


@cases("cards, best, least", examples.GIN_BEST_DISCARD)
def test_best_discard(cards, best, least):
    assert card_names(gin.best_discards(card_set(cards), card_set(cards))) == [best]
    assert gin.hand(cards).to_dict()["deadwood"] == least


@cases("cards, limit, taken, knocks", examples.GIN_KNOCKS)
def test_knocks(cards, limit, taken, knocks):
    """Seat 0 takes its eleventh card, tries each discard in turn, and knocks if it is asked."""
    upcard = taken or "QS"
    hands = [cards.replace(upcard, ""), "KC KD JC JH 8C 8D 7S 5H 2C 2H"]
    rules = {"knock_limit": limit, "max_turns": 1}
    knocked = [
        card
        for card in hands[0].split()
        for player in [(lambda view: True, lambda view, card=card: NUMBERS[card], lambda view: 1)]
        if play(hands, upcard, player, rules).knocker == 0
    ]
    assert knocked == knocks.split()


@cases("knocker, defender, outcome, points", examples.GIN_SHOWDOWNS)
def test_showdown(knocker, defender, outcome, points):
    """Both pass, and seat 0 knocks with the card that it draws."""
    upcard = next(card for card in ("JH", "QH") if card not in f"{knocker} {defender}")
    player = (lambda view: False, lambda view: view.drawn, lambda view: True)
    table = play([knocker, defender], upcard, player)
    assert OUTCOMES[table.outcome] == outcome
    assert (table.points if table.winner == 0 else -table.points) == points
    assert gin.hand(knocker, against=defender).to_dict()["points"] == points


@cases("cards, pile, melds", examples.GIN_SPREADS)
def test_spread(cards, pile, melds):
    sets = [meld for meld in melds if meld[0] == meld[3]]
    runs = [meld for meld in melds if meld not in sets]
    expected = card_set(" ".join(sets)), card_set(" ".join(runs))
    assert spread(card_set(cards), card_set(pile)) == expected


def test_spreading_runs_would_be_undercut():
    knocker, defender, _, _ = examples.GIN_SHOWDOWNS["the spread matters"]
    laid = best_layoffs(card_set(defender), 0, card_set(knocker) ^ card_set("4H"))
    assert gin.deadwood(card_set(defender) ^ laid) == 3


def test_the_loop_ends_as_stalled():
    kings = card_set("KC KD KH")
    player = (lambda view: True, lambda view: members(view.legal & kings)[0], lambda view: True)
    table = play(*examples.GIN_LOOP, player)
    assert (OUTCOMES[table.outcome], table.turns, table.stock) == ("stalled", 200, 31)
    assert table.points == 0


@cases("wins, running", examples.GIN_RUNNING_TOTALS)
def test_running_totals(wins, running):
    sheet, rules = sheet_after(wins)
    assert sheet.totals[:, :3].tolist() == running
    assert not sheets.all_closed(sheet, rules)


@cases("wins, changes, totals", examples.GIN_SHEETS)
def test_sheet(wins, changes, totals):
    sheet, rules = sheet_after(wins, changes)
    assert sheets.all_closed(sheet, rules)
    assert [sheets.settled_total(sheet, rules, seat) for seat in (0, 1)] == totals


@pytest.mark.parametrize(("upcard", "limit"), [("AS", 0), ("2H", 2), ("9D", 9), ("KH", 10)])
def test_oklahoma_takes_its_limit_from_the_upcard(upcard, limit):
    hands = ["KC 2C 4C 6C 8C TC 3D 5D 7D JD", "KD QH 4H 6H 8H TH 3S 5S 7S 9S"]
    player = (lambda view: False, lambda view: view.drawn, lambda view: False)
    table = play(hands, upcard, player, "oklahoma")
    assert (table.knock_limit, OUTCOMES[table.outcome], table.stock) == (limit, "dead", 2)

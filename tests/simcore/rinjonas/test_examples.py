"""The Rinjonas engine gives the worked examples' answers."""

import numpy as np

from analysis import rinjonas
from analysis.rinjonas.game import RINJONAS
from simcore.cards import SUITS, as_set
from simcore.rinjonas import pack
from simcore.rinjonas.settlement import HALVES, settlement, trickless_fine
from simcore.rinjonas.table import play_card
from tests.referee import worked_examples as examples
from tests.referee.test_referee import cases


def numbered(cards, trumps):
    numbers = pack.numbers(SUITS.index(trumps), ten_low=False)
    return [numbers[card] for card in cards.split()]


def table_after(cards):
    """The table and the views when seat 0 has led and the others have followed."""
    table, views = RINJONAS.engine.set_table(rinjonas.rules().numbers(), [[]] * 3)
    for card in cards:
        play_card(table, views, card)
    return table, views


@cases("trumps, led, hand, allowed", examples.RINJONAS_LEGAL)
def test_legal(trumps, led, hand, allowed):
    legal = rinjonas.legal_cards(as_set(numbered(hand, trumps)), *numbered(led, trumps))
    assert legal == as_set(numbered(allowed, trumps))


@cases("trumps, trick, best, points", examples.RINJONAS_TRICKS)
def test_trick(trumps, trick, best, points):
    cards = numbered(trick, trumps)
    assert [rinjonas.trick_winner(as_set(cards), cards[0])] == numbered(best, trumps)
    table, _ = table_after(cards)
    assert table["points"].tolist() == [points * (card == best) for card in trick.split()]


@cases("points, dashes, cents", examples.RINJONAS_SETTLEMENTS)
def test_settlement(points, dashes, cents):
    rules = table_after([])[0]["rules"]
    halves = [settlement(rules, np.array(points), np.array(dashes), seat) for seat in range(3)]
    assert [each / HALVES for each in halves] == cents


@cases("tricks, fines", examples.RINJONAS_TRICKLESS)
def test_trickless_fines(tricks, fines):
    rules = table_after([])[0]["rules"]
    assert [trickless_fine(rules, np.array(tricks), seat) for seat in range(3)] == fines


@cases("trumps, led, thrown, excluded", examples.RINJONAS_INFERENCE)
def test_inference(trumps, led, thrown, excluded):
    played = numbered(f"{led} {thrown}", trumps)
    others = as_set(numbered(" ".join(pack.CARD_NAMES), trumps)) ^ as_set(played)
    _, views = table_after(played)
    for view in views:
        assert (view["voids"] & others).tolist() == [0, as_set(numbered(excluded, trumps)), 0]

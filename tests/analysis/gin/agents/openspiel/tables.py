"""The same cards on OpenSpiel's table and on the engine's."""

from random import Random

import pyspiel

from analysis import gin
from analysis.gin.agents.openspiel.actions import CARD_ACTIONS, CARDS, DEALER, TAKE_UPCARD
from analysis.running.seating import Seating
from simcore.cards import NUMBERS
from simcore.engine import NOBODY

Phase = pyspiel.gin_rummy.Phase


def shuffled(seed):
    return Random(seed).sample(list(CARDS), len(CARDS))


def cards(text):
    return [CARD_ACTIONS[NUMBERS[name]] for name in text.split()]


def stacked(first, second, rest):
    """A deck that deals these two hands, and goes on with the upcard and the top of the stock."""
    top = cards(f"{first} {second} {rest}")
    return top + [card for card in CARDS if card not in top]


def deal_on(state, deck):
    while state.is_chance_node():
        state.apply_action(deck[len(deck) - state.stock_size()])
    return state


def forced(game, deck, moves=()):
    state = deal_on(game.new_initial_state(), deck)
    for action in moves:
        state.apply_action_with_legality_check(action)
        deal_on(state, deck)
    return state


def play_out(state, deck, bots, watch=lambda state, action: None):
    """A bare loop, which neither informs nor restarts a bot. OpenSpiel checks each move."""
    while not deal_on(state, deck).is_terminal():
        action = bots[state.current_player()].step(state)
        watch(state, action)
        state.apply_action_with_legality_check(action)
    return state


def engine_hands(rules, strategies, count):
    """Seeds whose first hand has OpenSpiel's dealer, and that hand as the engine plays it."""
    seating = Seating(gin.rules(rules, max_hands=1), tuple(map(gin.strategy, strategies)))
    seed = 0
    while count:
        seed += 1
        table = seating.play_logged(seed, 0).log[0]
        if table["dealer"] == DEALER:
            count -= 1
            yield seed, table, [CARD_ACTIONS[card] for card in table["deck"]]


def returns(table):
    if table["winner"] == NOBODY:
        return [0, 0]
    return [table["points"] if seat == table["winner"] else -table["points"] for seat in (0, 1)]


class Shadow:
    """The engine with every card on its table, making the moves that are made in OpenSpiel."""

    def __init__(self, rules, deck):
        self.stepper = rules.stepper()
        self.stepper.deal(DEALER, [CARDS[card] for card in deck])
        self.table, self.views = self.stepper.table, self.stepper.views

    def __call__(self, state, action):
        phase = state.current_phase()
        if phase in (Phase.FIRST_UPCARD, Phase.DRAW):
            self.stepper.make(action == TAKE_UPCARD)
        elif phase in (Phase.DISCARD, Phase.KNOCK) and action in CARDS:
            self.stepper.allow_any_discard()
            self.stepper.make(CARDS[action])
            self.stepper.make(phase == Phase.KNOCK)

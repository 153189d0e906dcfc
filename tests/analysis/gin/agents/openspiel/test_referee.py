"""OpenSpiel checks our moves and scores, and our engine checks what the bot sees."""

from collections import Counter

import numpy as np
import pyspiel
import pytest

from analysis import gin
from analysis.gin.agents.openspiel import openspiel_bot
from analysis.gin.agents.openspiel.actions import (
    CARD_ACTIONS,
    DEALER,
    DRAW_STOCK,
    PASS,
    TAKE_UPCARD,
)
from simcore.cards import members
from simcore.gin.rules import DEAD_STOCK, OUTCOMES
from tests.analysis.gin.agents.openspiel.tables import (
    Phase,
    Shadow,
    engine_hands,
    forced,
    play_out,
    returns,
    shuffled,
)

UTILS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
PICK_UPS = pyspiel.gin_rummy.MAX_NUM_DRAW_UPCARD_ACTIONS
GIN_ONLY = "gin_rummy(knock_card=0,gin_bonus=40)"
LOW_LIMIT = "gin_rummy(knock_card=4,gin_bonus=20,undercut_bonus=10)"
OKLAHOMA = "gin_rummy(oklahoma=True,knock_card=3)"


def sizes(*cases):
    """Each case ends in its number of hands, when quick and in full."""
    for *case, quick, full in cases:
        if quick:
            yield pytest.param(*case, quick)
        yield pytest.param(*case, full, marks=pytest.mark.verify)


def same_turns(one, other, turns, *more):
    keys = ("drew", "from_pile", *more)
    return all(np.array_equal(one[key][:turns], other[key][:turns]) for key in keys)


def cause_of_parting(alone, shadow, state):
    """Why a hand went otherwise in OpenSpiel. Anything but its two known habits fails."""
    if state.history().count(TAKE_UPCARD) >= PICK_UPS and not any(state.knocked()):
        assert same_turns(alone, shadow, shadow["turns"])
        return "50th pick-up"
    turns, knocker = alone["turns"], alone["knocker"]
    assert knocker >= 0
    assert same_turns(alone, shadow, turns)
    eleven = int(alone["hands"][knocker]) | 1 << int(alone["upcard"])
    theirs = UTILS.min_deadwood([CARD_ACTIONS[card] for card in members(eleven)])
    assert alone["deadwood"][knocker] <= alone["knock_limit"] < theirs
    return "knock refused"


@pytest.mark.parametrize(
    ("name", "first", "second", "hands"),
    list(
        sizes(
            ("gin_rummy", "simple", "simple", 20, 2000),
            ("gin_rummy", "expert", "heuristic", 20, 1000),
            ("gin_rummy", "lookahead", "expert", 0, 1000),
            ("gin_rummy", "random", "random", 3, 500),
            (LOW_LIMIT, "heuristic", "simple", 10, 600),
            (GIN_ONLY, "simple", "expert", 10, 600),
            (OKLAHOMA, "expert", "simple", 10, 600),
        )
    ),
)
def test_the_same_cards_give_the_same_moves_and_score(name, first, second, hands):
    game, found = pyspiel.load_game(name), Counter()
    rules, start = openspiel_bot(first, game, 0).rules, game.new_initial_state()
    for seed, alone, deck in engine_hands(rules, (first, second), hands):
        bots = [openspiel_bot(each, game, at, seed=seed) for at, each in enumerate((first, second))]
        shadow = Shadow(rules, deck)
        state = play_out(start.clone(), deck, bots, shadow)
        assert state.returns() == returns(shadow.table), seed
        if alone["turns"] == shadow.table["turns"] and alone["knocker"] == shadow.table["knocker"]:
            assert same_turns(alone, shadow.table, alone["turns"], "threw"), seed
            assert state.returns() == returns(alone), seed
            found[OUTCOMES[alone["outcome"]]] += 1
            found["knocks with two cards left"] += int(
                alone["stock"] == DEAD_STOCK and any(state.knocked())
            )
            found["with layoffs"] += bool(state.layoffs())
        else:
            found[cause_of_parting(alone, shadow.table, state)] += 1
    print(name, first, second, dict(found))


class Wanderer:
    """Plays on for as long as it can, and often throws back the card that it took."""

    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)

    def step(self, state):
        legal = state.legal_actions()
        if state.current_phase() == Phase.DISCARD and state.prev_upcard() in legal:
            return state.prev_upcard()
        if state.current_phase() == Phase.DRAW:
            return TAKE_UPCARD if self.rng.random() < 0.5 else DRAW_STOCK
        return PASS if PASS in legal else legal[self.rng.integers(len(legal))]


def opponent(kind, game, player, seed):
    if kind == "simple":
        return pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), player)
    return pyspiel.make_uniform_random_bot(player, seed) if kind == "random" else Wanderer(seed)


@pytest.mark.parametrize(
    ("name", "ours", "theirs", "hands"),
    list(
        sizes(
            ("gin_rummy", "expert", "simple", 6, 600),
            ("gin_rummy", "expert", "random", 6, 300),
            ("gin_rummy", "heuristic", "wanderer", 4, 200),
            ("gin_rummy", "random", "simple", 4, 200),
            ("gin_rummy", "random", "random", 2, 200),
            (OKLAHOMA, "lookahead", "simple", 0, 300),
            (GIN_ONLY, "simple", "wanderer", 2, 200),
        )
    ),
)
def test_every_move_is_legal_and_seen_as_the_engine_would_show_it(name, ours, theirs, hands):
    game = pyspiel.load_game(name)
    bots = [openspiel_bot(ours, game, player, seed=1) for player in (0, 1)]
    for seed in range(hands):
        seat, deck = seed % 2, shuffled(seed)
        bot, shadow = bots[seat], Shadow(bots[seat].rules, deck)

        def watch(state, action, seat=seat, bot=bot, shadow=shadow):
            if state.current_player() == seat and not any(state.knocked()):
                assert differences(bot._hand._stepper.views[seat], shadow.views[seat]) <= {
                    "rng",
                    "settings",
                }
            shadow(state, action)

        players = {seat: bot, 1 - seat: opponent(theirs, game, 1 - seat, seed)}
        play_out(forced(game, deck), deck, players, watch)


def differences(one, other):
    return {key for key in one.dtype.names if not np.array_equal(one[key], other[key])}


def test_a_strategy_is_asked_what_the_engine_asks_with_the_same_view():
    shown = []

    def note(view, decision):
        shown.append((decision, view.copy()))
        view.memory[decision] += 1 + gin.random_below(view, 9)

    @gin.replaces("take", base="simple", python=True)
    def taker(view):
        note(view, 0)
        return gin.holds(gin.melding_cards(view.hand), view.upcard)

    @gin.replaces("knock", base=taker, python=True)
    def spy(view, limit=3):
        note(view, 1)
        return view.deadwood <= limit

    game = pyspiel.load_game("gin_rummy")
    for seed, _, deck in engine_hands(openspiel_bot(spy, game, 0).rules, (spy, spy), 4):
        by_the_engine = [(asked, view) for asked, view in shown if view["dealer"] == DEALER]
        shown.clear()
        bots = [openspiel_bot(spy, game, player, seed=seed) for player in (0, 1)]
        play_out(forced(game, deck), deck, bots)
        assert len(shown) == len(by_the_engine) > 0
        for (asked, view), (expected, engines) in zip(shown, by_the_engine, strict=True):
            view["rules"]["max_hands"] = 1
            assert (asked, differences(view, engines)) == (expected, set())
        shown.clear()

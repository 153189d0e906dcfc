"""A strategy as an OpenSpiel bot: its interface, and the corners of OpenSpiel's rules."""

import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

from analysis import gin
from analysis.errors import InputError, StrategyError
from analysis.gin.agents.openspiel import openspiel_bot
from analysis.gin.agents.openspiel.actions import DRAW_STOCK, KNOCK, PASS, TAKE_UPCARD, observed
from tests import ROOT
from tests.analysis.gin.agents.openspiel.tables import (
    Phase,
    cards,
    deal_on,
    forced,
    play_out,
    shuffled,
    stacked,
)

GAME = pyspiel.load_game("gin_rummy")
BOTH_PASS = [PASS, PASS, DRAW_STOCK]
SCATTERED = "KS KC QD QH JS JC TD TH 9S 9C"


def pair(strategy="simple", game=GAME, seed=1):
    return [openspiel_bot(strategy, game, player, seed=seed) for player in (0, 1)]


def histories(bots):
    states = [GAME.new_initial_state() for _ in range(2)]
    for state in states:
        pyspiel.evaluate_bots(state, bots, 5)
    return [state.history() for state in states]


def test_a_seed_repeats_the_play_and_each_hand_has_chance_of_its_own():
    bots = pair("random", seed=None)
    first, second = histories(bots)
    assert first != second
    again = [openspiel_bot("random", GAME, bot.player_id(), seed=bot.seed) for bot in bots]
    assert histories(again) == [first, second]


def test_openspiels_python_loop_plays_a_strategy_from_a_file(tmp_path):
    (tmp_path / "shy.toml").write_text('base = "heuristic"\nknock_at = 0\n')
    states = [GAME.new_initial_state() for _ in range(3)]
    for state, strategy in zip(
        states, (tmp_path / "shy.toml", "heuristic:knock_at=0", "heuristic"), strict=True
    ):
        evaluate_bots(state, pair(strategy), np.random.RandomState(1))
    assert states[0].history() == states[1].history() != states[2].history()


def test_a_bot_that_joins_at_any_point_or_is_asked_twice_makes_the_same_move():
    def watch(state, action):
        late = openspiel_bot("simple", GAME, state.current_player(), seed=1)
        late.restart_at(state)
        assert late.step(state) == late.step(state) == action

    deck = shuffled(3)
    assert any(play_out(forced(GAME, deck), deck, pair(), watch).knocked())


def test_a_bot_plays_on_after_any_move_is_forced_on_it():
    rng, bots, overruled = np.random.default_rng(1), pair(), set()
    for seed in range(12):
        deck = shuffled(seed)
        state = forced(GAME, deck)
        while not deal_on(state, deck).is_terminal():
            bot = bots[state.current_player()]
            action = bot.step(state)
            assert action in state.legal_actions()
            if rng.random() < (0.5 if any(state.knocked()) else 0.15):
                action = rng.choice(state.legal_actions())
                bot.force_action(state, action)
                overruled.add(state.current_phase())
            state.apply_action(action)
    assert overruled >= {Phase.DRAW, Phase.DISCARD, Phase.KNOCK, Phase.LAYOFF}


@pytest.mark.parametrize("player", [0, 1])
def test_the_opponents_cards_are_never_read(player):
    deck = shuffled(1)
    hidden = [*range(11 - 10 * player, 20 - 10 * player), 21 + (1 - player), *range(23, 52)]
    twin = list(deck)
    for place, other in zip(hidden, reversed(hidden), strict=True):
        twin[place] = deck[other]
    moves = [*BOTH_PASS, deck[0], DRAW_STOCK, deck[10]]
    one, other = (forced(GAME, each, moves) for each in (deck, twin))
    assert one.hands()[1 - player] != other.hands()[1 - player]
    assert observed(one, player) == observed(other, player)
    assert observed(one, 1 - player) != observed(other, 1 - player)


@pytest.mark.parametrize(
    ("knocker", "defender", "points"),
    [
        ("7H 8H 9H KS KC KD 2C 3C 4C 6S", "5H 6H QS QC QD 9C TC JC AD 3D", -27),
        ("3H 4H 5H 7C 8C 9C QS QD QH 9D", "6H 7H 6C 5C 6S KS KC KD AS AD", -26),
        ("8S 9S TS 8C 9C TC 8D 9D TD 4H", "7S JC KS KD KH 2C 3C 4C AS 2D", 16),
        ("AS 2S 3S 4S 9H 9D 9C JD QD KD", "5S 7H 6C 6D 6H TC JC QC KC 8C", 45),
        ("AS 2S 3S 9H 9D 9C JD QD KD 5C", "6C 6D 6H TC JC QC KC 2H 2D AH", 0),
        ("AS 2S 3S 4S 5S 6S 7S 8S 9S 5C", "TS JS QS KS 6D 6H 6C AD 2H 4C", 2),
    ],
    ids=["chain", "broken meld", "spread", "gin", "tie", "long run and long chain"],
)
def test_cards_go_down_as_in_the_engine(knocker, defender, points):
    drawn = next(card for card in ("KH", "JH") if card not in defender)
    upcard = next(card for card in ("5D", "7D") if card not in knocker + defender)
    deck = stacked(knocker, defender, f"{upcard} {drawn}")
    state = forced(GAME, deck, [*BOTH_PASS, KNOCK, *cards(drawn)])
    assert play_out(state, deck, pair()).returns() == [points, -points]


def test_eleven_melded_cards_score_as_gin():
    deck = stacked("AH 2H 3H 4H 5H 6H 7C 7D 7S 8H", SCATTERED, "7H")
    assert play_out(forced(GAME, deck), deck, pair()).returns() == [25 + 98, -25 - 98]


def test_a_knock_that_openspiel_miscounts_becomes_a_plain_discard():
    game = pyspiel.load_game("gin_rummy(knock_card=3)")
    deck = stacked("2C 3C 4C AD 2D 3D 4D 5D 4H 3S", SCATTERED, "4S")
    state = forced(game, deck, [TAKE_UPCARD])
    assert gin.deadwood(gin.card_set("2C 3C 4C AD 2D 3D 4D 4H 3S 4S")) == 3
    assert KNOCK not in state.legal_actions()
    assert [pair(game=game)[0].step(state)] == cards("5D")


def at_the_wall(last_discard):
    """Player 1 waits for 4H or 7H, and both have thrown away all that they drew."""
    deck = stacked(SCATTERED, "AS 2S 3S 8C 8D 8H 5H 6H KD KH", "")
    deck.remove(*cards(last_discard))
    deck.insert(49, *cards(last_discard))
    turns = [action for card in deck[21:50] for action in (DRAW_STOCK, card)]
    state = forced(GAME, deck, [PASS, PASS, *turns])
    assert state.current_phase() == Phase.WALL
    return state, deck


def test_at_the_wall_a_bot_knocks_if_it_can_and_wants_to():
    assert play_out(*at_the_wall("4H"), pair()).returns()[1] > 0
    assert pair()[1].step(at_the_wall("QC")[0]) == PASS
    shy = gin.replaces("knock", base="simple")(lambda view: False)
    state, deck = at_the_wall("4H")
    assert pair(shy)[1].step(state) == PASS
    state.apply_action(KNOCK)
    assert play_out(state, deck, pair(shy)).returns()[1] > 0


def test_the_fiftieth_pick_up_ends_the_hand_and_the_bots_play_the_next():
    greedy = gin.replaces("take", base="random")(lambda view: True)
    bots = pair(greedy, pyspiel.load_game("gin_rummy(knock_card=0)"))
    for seed in range(2):
        deck = shuffled(seed)
        state = play_out(forced(bots[0]._game, deck), deck, bots)
        assert (state.history().count(TAKE_UPCARD), state.returns()) == (1 + 50, [0, 0])


def test_a_strategys_mistake_is_named_through_openspiels_own_loop():
    @gin.replaces("discard", base="simple", python=True)
    def fickle(view):
        return view.drawn if view.upcard == gin.NO_CARD else 1 // 0

    deck = shuffled(1)
    for moves, message in (([TAKE_UPCARD], "which it had just taken"), (BOTH_PASS, "ZeroDivision")):
        with pytest.raises(StrategyError, match=f"'fickle' .*{message}.*seat 0, seed 1"):
            pyspiel.evaluate_bots(forced(GAME, deck, moves), pair(fickle), 1)


@pytest.mark.parametrize(
    ("game", "player", "message"),
    [
        ("gin_rummy(hand_size=7)", 0, "only with hand_size=10, not 7"),
        ("gin_rummy(num_ranks=10)", 0, "only with num_ranks=13, not 10"),
        ("gin_rummy(num_suits=3)", 0, "only with num_suits=4, not 3"),
        ("gin_rummy(gin_bonus=-1)", 0, "gin_bonus"),
        ("gin_rummy(undercut_bonus=5000)", 0, "undercut_bonus"),
        ("tic_tac_toe", 0, "must come from"),
        ("gin_rummy", 2, "player_id must be at most 1"),
    ],
)
def test_what_cannot_be_played_is_refused(game, player, message):
    with pytest.raises(InputError, match=message):
        openspiel_bot("simple", pyspiel.load_game(game), player)


def test_a_state_that_is_not_the_bots_is_refused():
    deck, dealer = shuffled(1), pair()[1]
    for state in (GAME.new_initial_state(), forced(GAME, deck)):
        with pytest.raises(InputError, match="not that player's turn"):
            dealer.step(state)
    with pytest.raises(InputError, match="was made for"):
        dealer.step(forced(pyspiel.load_game("gin_rummy(knock_card=5)"), deck, [PASS]))
    resampled = forced(GAME, deck, [PASS]).resample_from_infostate(0, lambda: 0.5)
    with pytest.raises(InputError, match="do not follow from the state's history"):
        dealer.step(resampled)


def test_without_openspiel_gin_imports_and_the_bot_says_what_is_missing():
    code = (
        "import sys; sys.modules['pyspiel'] = None\n"
        "from analysis.gin.agents.openspiel import openspiel_bot; openspiel_bot('simple', None, 0)"
    )
    ran = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert "InputError: OpenSpiel is not installed" in ran.stderr.splitlines()[-1]

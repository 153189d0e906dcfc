"""The environments play the engine's matches, and show an agent its own view and no more."""

import copy
import pickle
import random
import re
import subprocess
import sys
from itertools import chain

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError, StrategyError
from simcore.cards import NAMES, as_set, members
from simcore.gin.rules import DECK_SIZE
from tests import ROOT

pettingzoo_test = pytest.importorskip("pettingzoo.test")

SEATS = {gin: 2, rinjonas: 3}
GAMES = pytest.mark.parametrize("game", SEATS, ids=("gin", "rinjonas"))
RULES = pytest.mark.parametrize(
    ("game", "rules"),
    [
        (gin, "hollywood:max_hands=3"),
        (gin, "oklahoma:spade_doubles=true,last_discard_knock=true,columns=5,max_hands=6"),
        (gin, "eaai:max_turns=9,max_hands=4"),
        (rinjonas, "rinjonas"),
        (rinjonas, "reunion:at_most_one_ten=true,ten_low=true,trickless_forfeits=true"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
GIN_CARDS = list(NAMES.values())


def legal(seen):
    return seen["action_mask"].nonzero()[0]


def by_chance(seed):
    rng = random.Random(seed)
    return lambda seen: rng.choice(legal(seen))


def scrambled(seen):
    """Any change to an observation is likely to change this move."""
    weights = np.arange(1, len(seen["observation"]) + 1)
    return legal(seen)[int(seen["observation"] @ weights) % len(legal(seen))]


def turns(env, policy):
    """Pauses before each move, and leaves the ended match with its agents."""
    while not any(env.last()[2:4]):
        yield env.agent_selection
        env.step(policy(env.last()[0]))


def rewards(env, policy):
    for _ in turns(env, policy):
        assert not any(env.rewards.values())
    won = {}
    for agent in env.agent_iter():
        won[agent] = env.last()[1]
        env.step(None)
    return won


def field(env, agent, name):
    return env.observe(agent)["observation"][env.fields[name]]


def stakes(game, players, rules, matches):
    frame = game.simulate(*players, rules=rules, matches=matches, seed=5)
    if game is gin:
        return np.c_[frame.margin, -frame.margin].tolist()
    return frame.filter(like="cents").to_numpy().tolist()


@RULES
@pytest.mark.filterwarnings("ignore:Observation.*(NumPy array|probably should be)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pettingzoos_own_tests_pass(game, rules):
    for seats in (None, [*["simple"] * (SEATS[game] - 1), None]):
        pettingzoo_test.api_test(game.env(rules=rules, seats=seats), 400)
        pettingzoo_test.seed_test(lambda seats=seats: game.env(rules=rules, seats=seats))


@RULES
def test_a_policy_wins_the_same_stakes_in_the_environment_and_as_a_strategy(game, rules):
    own, others = game.as_strategy(scrambled), ["heuristic", "random"][: SEATS[game] - 1]
    env, played = game.env(rules=rules, seats=[*others, None]), []
    for match in range(12):
        env.reset(seed=None if match else 5)
        played.append(*rewards(env, scrambled).values())
    assert played == [each[-1] for each in stakes(game, [*others, own], rules, 12)]
    assert any(played)
    env = game.env(rules=rules)
    env.reset(seed=5, options={"match": 3})
    assert [*rewards(env, scrambled).values()] == stakes(game, [own] * SEATS[game], rules, 4)[3]
    assert (env.to_dict()["seed"], env.to_dict()["match"]) == (5, 3)


def exchange_hidden_cards(game, env, seat, rng):
    table, other = env._tables[0], (seat + 1) % SEATS[game]
    if game is rinjonas:
        third = (seat + 2) % 3
        cards = members(table["hands"][other] | table["hands"][third])
        held = as_set(rng.sample(cards, int(table["hands"][other]).bit_count()))
        table["hands"][other], table["hands"][third] = held, as_set(cards) ^ held
        env._views[third]["hand"] = table["hands"][third]
    else:
        stock, known = slice(DECK_SIZE - table["stock"], None), env._views[seat]["their_known"]
        hidden = members(table["hands"][other] & ~known)
        cards = rng.sample([*hidden, *table["deck"][stock]], len(hidden) + table["stock"])
        table["hands"][other] = known | as_set(cards[: len(hidden)])
        table["deck"][stock] = cards[len(hidden) :]
    env._views[other]["hand"] = table["hands"][other]


def seen_by(env, seat):
    return [each.tolist() for each in env.observe(f"player_{seat}").values()]


@GAMES
def test_hidden_cards_change_no_observation(game):
    """Not even after one more move of the seat's own, unless that shows a card or ends the deal."""
    env, rng, others_changed = game.env(rules="max_hands=2" * (game is gin)), random.Random(1), 0
    env.reset(seed=1)
    for mover in turns(env, by_chance(1)):
        for seat in range(SEATS[game]):
            one, other, next_seat = copy.deepcopy(env), copy.deepcopy(env), (seat + 1) % SEATS[game]
            exchange_hidden_cards(game, other, seat, rng)
            assert seen_by(other, seat) == seen_by(one, seat)
            others_changed += seen_by(other, next_seat) != seen_by(one, next_seat)
            action = legal(env.last()[0])[-1]
            if mover == f"player_{seat}" and (game is rinjonas or action == 53):
                for each in (one, other):
                    each.step(action)
                assert seen_by(other, seat) == seen_by(one, seat)
    assert others_changed > 100


def test_gins_observations_tell_what_was_done():
    env = gin.env(rules="max_hands=1")
    env.reset(seed=3)
    policy, (pile,) = by_chance(3), field(env, "player_0", "upcard").nonzero()
    pile, when, thrown = list(pile), np.zeros(52), {agent: set() for agent in env.agents}
    known, discards, top = copy.deepcopy(thrown), 0, pile[-1:]
    while not env.last()[3]:
        for me, them in (env.agents, env.agents[::-1]):
            shown = {name: set(field(env, me, name).nonzero()[0]) for name in env.fields}
            assert (shown["pile"], shown["upcard"]) == (set(pile), set(top))
            assert (shown["my_discards"], shown["their_discards"]) == (thrown[me], thrown[them])
            assert (shown["my_known"], shown["their_known"]) == (known[me], known[them])
            assert field(env, me, "discarded_in").tolist() == when.tolist()
            assert len(shown["decision"]) == (me == env.agent_selection)
            if len(hand := [GIN_CARDS[card] for card in shown["hand"]]) == 10:
                assert field(env, me, "deadwood") == gin.hand(hand).deadwood
        mover, action = env.agent_selection, policy(env.last()[0])
        if action == 53:
            known[mover].add(pile.pop())
            top = []
        elif action < 52:
            pile, top, discards = [*pile, action], [action], discards + 1
            thrown[mover].add(action)
            known[mover].discard(action)
            when[action] = discards
        env.step(action)
    assert discards > 30


def test_gins_sheet_is_seen_from_the_agents_side():
    env = gin.env(seats=["expert", None])
    env.reset(seed=2)
    *_, last = (field(env, agent, "sheet") for agent in turns(env, lambda seen: legal(seen)[0]))
    assert not last.reshape(3, 2, 2)[..., 0].any()
    assert last[1] >= 100
    assert env.terminations == {"player_1": True}


def test_rinjonass_observations_tell_who_played_what():
    env, policy = rinjonas.env(), by_chance(4)
    env.reset(seed=4)
    dealer, aside = env.agent_selection, []
    for _ in range(2):
        aside.append(policy(env.last()[0]))
        env.step(aside[-1])
        assert field(env, dealer, "aside").nonzero()[0].tolist() == sorted(aside)
    by, when = np.zeros((3, 32)), np.zeros(32)
    for play in range(29):
        action = policy(env.last()[0])
        by[env.agents.index(env.agent_selection), action], when[action] = 1, play // 3 + 1
        env.step(action)
        for seat, agent in enumerate(env.agents):
            assert (field(env, agent, "played_by") == np.roll(by, -seat, 0).ravel()).all()
            assert (field(env, agent, "played_in") == when).all()
            assert field(env, agent, "hand").sum() == 10 - by[seat].sum()
            assert field(env, agent, "aside").any() == (agent == dealer)
            assert field(env, agent, "dealer")[(int(dealer[-1]) - seat) % 3] == 1


def test_rinjonass_cards_are_numbered_as_the_manual_says():
    env, suits = rinjonas.env(render_mode="ansi"), {"C": "DHSC", "D": "CSHD", "H": "CSDH"}
    suits["S"] = "DHCS"
    for seed in range(8):
        env.reset(seed=seed)
        for _ in zip(range(12), turns(env, by_chance(seed)), strict=False):
            text = env.render()
            one, two, same, trumps = suits[re.search(r"turned .(.)", text)[1]]
            cards = [rank + suit for suit in (one, two) for rank in "789JQKTA"]
            cards += [rank + suit for suit in (same, trumps) for rank in "789QKTA"]
            cards += ["J" + same, "J" + trumps]
            listed = re.findall(r"(\d+)  (?:lay aside|lead|play) (..)", text)
            assert listed == [(str(each), cards[each]) for each in legal(env.last()[0])]


@RULES
def test_every_observation_is_in_its_space(game, rules):
    env = game.env(rules=rules, seats=[None, "expert", None][: SEATS[game]])
    for seed in range(3):
        env.reset(seed=seed)
        for _ in chain(turns(env, by_chance(seed)), ["the end"]):
            assert all(env.observation_space(a).contains(env.observe(a)) for a in env.agents)


@GAMES
def test_a_copy_goes_on_alone_from_the_same_point(game):
    env = game.env(seats=[None, "expert", "random"][: SEATS[game]])
    env.reset(seed=6)
    for _ in zip(range(9), turns(env, scrambled), strict=False):
        pass
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    assert [rewards(each, scrambled) for each in copies] == [rewards(env, scrambled)] * 2


@GAMES
def test_a_pickled_match_with_learned_players_goes_on_in_another_process(game, tmp_path):
    env = game.env(seats=[None, *["master"] * (SEATS[game] - 1)])
    env.reset(seed=1)
    (tmp_path / "env").write_bytes(pickle.dumps(env))
    play = (
        "for _ in range(20):\n"
        "    seen = env.observe('player_0')\n"
        "    env.step(seen['action_mask'].argmax())\n"
    )
    code = f"import pickle\nenv = pickle.load(open({str(tmp_path / 'env')!r}, 'rb'))\n{play}"
    told = subprocess.check_output(
        [sys.executable, "-c", f"{code}print(seen)"], cwd=ROOT, text=True
    )
    exec(play, scope := {"env": env})
    assert told.strip() == str(scope["seen"])


@GAMES
def test_copies_deal_alike_only_once_they_are_seeded(game):
    def hands(env):
        copies = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
        for each in copies:
            each.reset()
        return len({each.observe("player_0")["observation"].tobytes() for each in copies})

    env = game.env()
    assert (hands(env), hands(env)) == (3, 3)
    env.reset(seed=1)
    assert hands(env) == 1


@GAMES
def test_a_wrong_action_is_refused_and_changes_nothing(game):
    env = game.env()
    for call in (env.last, env.render, lambda: env.step(0)):
        with pytest.raises(InputError, match="call reset"):
            call()
    env.reset(seed=1)
    seat, mask = int(env.agent_selection[-1]), env.last()[0]["action_mask"]
    before = seen_by(env, seat)
    for action in (*np.flatnonzero(mask == 0), -1, 64, 10**30):
        with pytest.raises(InputError, match="is illegal here"):
            env.step(action)
    for action in (None, 1.0, "3", mask):
        with pytest.raises(InputError, match="whole number"):
            env.step(action)
    assert seen_by(env, seat) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seats": "expert"}, "seats must list 2"),
        ({"seats": [None]}, "seats must list 2"),
        ({"seats": ["expert", "simple"]}, "at least one agent"),
        ({"seats": [None, "exprt"]}, "did you mean 'expert'"),
        ({"render_mode": "rgb_array"}, "unknown render_mode"),
    ],
)
def test_wrong_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        gin.env(**options)


def test_chances_are_drawn_from_the_seats_own_stream():
    def thrice_as_often(seen):
        chances = np.ones(56)
        chances[53] = 3
        return chances

    own, run = gin.as_strategy(thrice_as_often), {"rules": "max_hands=1", "moves": 6000, "seed": 1}
    one, two = (gin.simulate(own, own, workers=workers, **run) for workers in (1, 2))
    assert one.equals(two)
    draws = one.query("kind == 'draw' and not forced").move
    assert draws.str.startswith("take").mean() == pytest.approx(0.75, abs=0.03)


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda seen: 31, "action '31' is illegal here.*seed 1"),
        (lambda seen: 1 / 0, "test_environment.py, line .*ZeroDivisionError"),
        (lambda seen: np.full(32, np.nan), "chances must be finite"),
        (lambda seen: np.ones(5), "an action is a whole number"),
    ],
)
def test_a_policys_fault_is_named(policy, message):
    with pytest.raises(StrategyError, match=message):
        rinjonas.compare(rinjonas.as_strategy(policy), "simple", matches=6, seed=1)


def test_only_env_needs_pettingzoo():
    code = (
        "import sys; sys.modules['pettingzoo'] = sys.modules['gymnasium'] = None\n"
        "from analysis import gin; gin.as_strategy(len); gin.env()"
    )
    failed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    assert "InputError: PettingZoo is not installed; add cardlab's extra 'env'" in failed.stderr

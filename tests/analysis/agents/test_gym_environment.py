"""`gym_env` is what Gymnasium expects, and rewards and demonstrations are those of plain play."""

import pickle
from functools import partial

import numpy as np
import pytest

from analysis import gin, rinjonas
from analysis.errors import InputError
from tests.analysis.agents.test_environment import GAMES, RULES, SEATS, scrambled, stakes

gymnasium = pytest.importorskip("gymnasium")
check_env = pytest.importorskip("gymnasium.utils.env_checker").check_env


def played(env, seed=None):
    """An episode's rewards."""
    (seen, info), rewards, ends = env.reset(seed=seed), [], ()
    while not any(ends):
        seen, reward, *ends, info = env.step(scrambled({"observation": seen} | info))
        assert not info["illegal_action"]
        rewards.append(reward)
    return rewards


@GAMES
@pytest.mark.parametrize("episode", ["hand", "match"])
@pytest.mark.filterwarnings("ignore:.*Not able to test alternative render modes")
@pytest.mark.filterwarnings("error::UserWarning")
def test_gymnasiums_own_check_passes(game, episode):
    check_env(game.gym_env(against="simple", episode=episode, render_mode="ansi"))


@RULES
def test_the_rewards_of_the_hands_add_up_to_the_stake(game, rules):
    env = game.gym_env("simple", rules=rules)
    episodes = [played(env, None if match else 5) for match in range(8)]
    players = [game.as_strategy(scrambled, one_size=True), *["simple"] * (SEATS[game] - 1)]
    assert [*map(sum, episodes)] == pytest.approx([e[0] for e in stakes(game, players, rules, 8)])
    assert max(map(np.count_nonzero, episodes)) > 1 or "max_turns" in rules


def test_an_episode_of_a_hand_is_worth_its_points():
    env, own = gin.gym_env("simple", episode="hand"), gin.as_strategy(scrambled, one_size=True)
    rows = gin.simulate(own, "simple", hands=5, rules="max_hands=1", seed=5)
    won = [sum(played(env, None if match else 5)) for match in range(5)]
    assert won == [*np.where(rows.winner == 0, rows.points, -rows.points)]


def test_a_deal_of_rinjonas_is_worth_what_it_adds_to_the_match():
    shown = rinjonas.demonstrations("heuristic", "heuristic", moves=32 * 1_500, seed=1)
    by_match = shown.rewards.reshape(-1, 32)
    first, later = by_match[:, :12].sum(axis=1), by_match[:, 12:].sum(axis=1)
    assert first.std() > 1.5
    assert abs(np.polyfit(first, later, 1)[0]) < 0.12
    assert len(played(rinjonas.gym_env(episode="deal"), 1)) in (10, 12)


@GAMES
def test_each_agent_of_a_table_is_paid_after_each_hand(game):
    env, won = game.env(reward="hand", rules="max_hands=3" * (game is gin)), {}
    env.reset(seed=5)
    for agent in env.agent_iter():
        seen, reward, *ends, _ = env.last()
        won[agent] = won.get(agent, 0) + reward
        assert env.state_space.contains(env.state())
        hands = env.state().reshape(SEATS[game], -1)[:, env.fields["hand"]]
        assert hands.sum(axis=0).max() <= 1
        assert (hands[int(agent[-1])] == seen["observation"][env.fields["hand"]]).all()
        env.step(None if any(ends) else scrambled(seen))
    own = [game.as_strategy(scrambled)] * SEATS[game]
    expected = stakes(game, own, "max_hands=3" * (game is gin), 1)[0]
    assert [won[each] for each in env.possible_agents] == pytest.approx(expected)


def test_an_observation_has_one_size_under_all_rules():
    spaces = (gin.gym_env(rules=e).observation_space for e in ("hollywood", "eaai", "columns=100"))
    assert len({each.shape for each in spaces}) == 1


@pytest.mark.verify
@GAMES
def test_it_plays_in_other_processes(game):
    make = partial(game.gym_env, "master", episode="hand")
    copy = pickle.loads(pickle.dumps(make()))
    assert played(copy, 3) == played(make(), 3)
    outcomes = []
    vector = gymnasium.vector
    for kind in (vector.SyncVectorEnv, partial(vector.AsyncVectorEnv, context="spawn")):
        envs = kind([lambda: pickle.loads(pickle.dumps(copy))] * 2)
        seen, _ = envs.reset(seed=1)
        assert (seen[0] != seen[1]).any()
        steps = [envs.step(np.argmax(envs.call("action_masks"), axis=1))[1] for _ in range(40)]
        outcomes.append(np.array(steps))
        envs.close()
    assert (outcomes[0] == outcomes[1]).all()
    assert outcomes[0].any()


def test_an_illegal_action_is_marked_and_bad_input_is_refused():
    env = rinjonas.gym_env(["simple", "random"])
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    assert env.step(env.action_masks().argmin())[-1]["illegal_action"]
    for action in (32, -1, 0.5):
        with pytest.raises(InputError, match="action"):
            env.step(action)
    with pytest.raises(InputError, match="unknown episode"):
        gin.gym_env(episode="game")
    with pytest.raises(InputError, match="against needs one opponent"):
        gin.gym_env(["simple", "simple"])


@GAMES
@pytest.mark.parametrize("name", ["master", "heuristic:slips=0.2"])
def test_demonstrations_are_the_strategys_own_play(game, name):
    shown = game.demonstrations(name, "simple", moves=1_000, seed=5)
    whole = shown.matches[-1]
    expected = stakes(game, [name, *["simple"] * (SEATS[game] - 1)], None, whole)
    assert np.bincount(shown.matches, shown.rewards)[:-1] == pytest.approx([e[0] for e in expected])
    assert shown.action_masks[np.arange(1_000), shown.actions].all()
    env = game.gym_env("simple")
    seen, _ = env.reset(seed=5)
    for row in np.flatnonzero(shown.matches == 0):
        assert (seen == shown.observations[row]).all()
        seen, *_ = env.step(shown.actions[row])
    assert shown.to_dict()["seed"] == 5

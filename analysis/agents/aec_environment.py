"""The environment itself, as PettingZoo's agent-environment cycle."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from analysis.agents.observations import ENVIRONMENT, WAITING, Observation, read_action
from analysis.blocks import Grid
from analysis.errors import InputError, unknown
from analysis.model.game import Game
from analysis.model.games import game_named
from analysis.model.strategy import Strategy
from analysis.output.text import as_text
from analysis.reading.built_ins import built_in
from analysis.reading.rules import RulesLike, read_rules
from analysis.reading.sizes import MAX_SIZE, read_seed, whole_number
from analysis.reading.strategies import StrategyLike, read_strategy
from analysis.running.compiling import compiling
from analysis.running.seating import Seating
from simcore.cards import as_set, members
from simcore.engine import NOBODY, IllegalMove
from simcore.records import Array, blank

_RENDER_MODES = ("ansi", "human")
_IS_ONE_DEAL = {"match": False, "hand": True, "deal": True}
_BEGIN = -1
_NO_MATCH = "no match is being played; call reset()"
_OF_THE_MATCH = (
    *("agents", "agent_selection", "rewards", "terminations", "truncations", "infos"),
    *(
        "_cumulative_rewards",
        "_seed",
        "_is_seeded",
        "_match",
        "_tables",
        "_views",
        "_episodes",
        "_turn",
        "_paid",
    ),
)


def _read_seats(game: Game, seats: Sequence[StrategyLike | None] | None) -> list[Strategy | None]:
    if seats is None:
        return [None] * game.seats
    if not isinstance(seats, list | tuple) or len(seats) != game.seats or None not in seats:
        example = [None, *["expert"] * (game.seats - 1)]
        raise InputError(
            f"seats must list {game.seats}, with None for at least one agent, as in {example}"
        )
    return [None if each is None else read_strategy(game, each) for each in seats]


class Environment(AECEnv):
    """docs/tasks/environments.md has its actions and observations."""

    def __init__(
        self,
        name: str,
        rules: RulesLike,
        seats: Sequence[StrategyLike | None] | None,
        render_mode: str | None,
        episode: str,
        reward: str,
        one_size: bool,
    ) -> None:
        game = game_named(name)
        checked, self._seated = read_rules(game, rules), _read_seats(game, seats)
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise unknown("render_mode", render_mode, _RENDER_MODES)
        for what, given in (("episode", episode), ("reward", reward)):
            if not isinstance(given, str) or given not in _IS_ONE_DEAL:
                raise unknown(what, given, _IS_ONE_DEAL)
        self._one_deal, self._pays_by_deal = _IS_ONE_DEAL[episode], _IS_ONE_DEAL[reward]
        ways = render_mode, episode, reward, one_size
        self._asked = name, checked.to_dict(), seats and list(seats), *ways
        self._coding = game[ENVIRONMENT]
        self._size = self._coding.whole_size if one_size else self._coding.size(checked)
        # An agent's seat needs a strategy too, which is never asked.
        players = (built_in(game, "random") if each is None else each for each in self._seated)
        self._seating = Seating(checked, tuple(players))
        self._names = [f"player_{seat}" for seat in range(game.seats)]
        self._seats = {self._names[at]: at for at, each in enumerate(self._seated) if each is None}

        self.metadata = {
            "name": f"{name}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode, self.fields = render_mode, self._coding.fields(checked)
        self.possible_agents, self.agents = list(self._seats), list[str]()
        self.observation_spaces = {agent: self._observation_space() for agent in self._seats}
        self.action_spaces = {agent: spaces.Discrete(self._coding.actions) for agent in self._seats}
        highest = np.tile(self._coding.bounds(checked, self._size), game.seats)
        self.state_space = spaces.Box(0, highest, dtype=np.float32)
        self._seed, self._match, self._turn = read_seed(None), -1, (NOBODY, WAITING, 0, 0)
        self._is_seeded, self.agent_selection = False, self.possible_agents[0]
        compiling(self._compile)

    def _compile(self) -> None:
        episodes = blank(self._coding.episode, 1)
        episodes["agents"] = as_set(range(len(self._names)))  # so that no strategy is asked
        self._coding.advance(self._seating, 0, episodes, _BEGIN)
        _ = self._coding.compiled

    def _observation_space(self) -> spaces.Dict:
        seen = spaces.Box(0, self._coding.bounds(self._seating.rules, self._size), dtype=np.float32)
        mask = spaces.Box(0, 1, (self._coding.actions,), np.int8)
        return spaces.Dict({"observation": seen, "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin match 0 of a seed, or else the next match, or the one in `options["match"]`."""
        following = self._match + 1 if seed is None else 0
        match = whole_number("match", (options or {}).get("match", following), 0, MAX_SIZE)
        # Until it is seeded, each match draws a seed, or all copies would deal the same cards.
        if seed is not None or not (
            self._is_seeded or ("match" in (options or {}) and self._match >= 0)
        ):
            self._seed, self._is_seeded = read_seed(seed), seed is not None
        self._match = match
        self._tables, self._views = self._seating.new_table()
        self._episodes = blank(self._coding.episode, 1)
        self._tables["match"], self._episodes["seed"] = match, self._seed
        self._episodes["agents"] = as_set(self._seats.values())
        self._episodes["one_deal"] = self._one_deal
        self._paid = 0, np.zeros(len(self._names))
        """For how many deals, and what."""
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._advance(_BEGIN)

    def observe(self, agent: str) -> Observation:
        return self._seen_from(self._seats[agent])

    def state(self) -> Array:
        """Every seat's observation, and so every hand. It is for a critic, not for a policy."""
        seats = range(len(self._names))
        return np.concatenate([self._seen_from(seat)["observation"] for seat in seats])

    @property
    def is_over(self) -> bool:
        return self._turn[0] == NOBODY

    def _seen_from(self, seat: int) -> Observation:
        mover, decision, begun, _ = self._turn
        if seat != mover:
            self._require_a_match()
            decision, begun = WAITING, 0
        return self._coding.observe(self._views[seat : seat + 1], decision, begun, self._size)

    def step(self, action: Any) -> None:
        seat, _, _, legal = self._turn
        if seat == NOBODY:
            if not self.agents:
                raise InputError(_NO_MATCH)
            self._was_dead_step(action)
            return
        checked = read_action(action, legal)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._advance(checked)

    def seat_for_asking(self, player: Strategy) -> None:
        """In the agents' seats, from the next match on."""
        players = tuple(each or player for each in self._seated)
        self._seating = Seating(self._seating.rules, players)
        compiling(self._seating.compile)

    def usual_actions(self) -> list[int]:
        """Those of the answer that this strategy gives now."""
        seat, decision, _, legal = self._turn
        game, view = self._seating.game, self._views[seat]
        try:
            answer = int(self._seating.decisions[seat][decision](view))
        except Exception as error:
            raise self._seating.failure(error, self._tables[0], self._seed) from None
        if game.engine.decisions[decision] in game.yes_or_no:
            answer = int(answer != 0)
        parts = {each: self._coding.answer_of(view, decision, 0, each) for each in members(legal)}
        found = [a for a, (e, whole) in parts.items() if (e == answer if whole else e & answer)]
        if not found:
            self._tables["move"] = answer
            raise self._seating.failure(IllegalMove(), self._tables[0], self._seed)
        return found

    def _advance(self, action: int) -> None:
        self._turn = self._coding.advance.at(
            self._tables, self._views, self._seating, self._seed, self._episodes, action
        )
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.is_over or (self._pays_by_deal and self._tables[0]["number"] != self._paid[0]):
            self._pay()
        if self.is_over:
            self._end()
        else:
            self.agent_selection = self._names[self._turn[0]]
        if self.render_mode == "human":
            self.render()

    def _pay(self) -> None:
        """What has changed since the last payment, so that all of them add up to the stake."""
        row, (_, before) = self._episodes[0]["row"], self._paid
        if self.is_over and not self._one_deal:
            now = row["stake"] / self._seating.game.stake_units
        else:
            now = self._coding.standing(self._seating.rules, self._tables, row)
        self._paid = int(self._tables[0]["number"]), now
        self.rewards = {agent: float(now[at] - before[at]) for agent, at in self._seats.items()}
        self._accumulate_rewards()

    def _end(self) -> None:
        is_cut_short = not self._one_deal and self._coding.is_cut_short(self._episodes[0]["row"])
        (self.truncations if is_cut_short else self.terminations).update(
            dict.fromkeys(self._seats, True)
        )
        self.agent_selection = self.agents[0]

    def _require_a_match(self) -> None:
        if self._match < 0:
            raise InputError(_NO_MATCH)

    def render(self) -> str | None:
        """What the agent to move knows, and its legal actions."""
        self._require_a_match()
        seat, decision, begun, legal = self._turn
        if seat == NOBODY:
            game = self._seating.game
            stakes, ended = self._paid[1], game.deal if self._one_deal else "match"
            won = (f"{name} {stake:+g}" for name, stake in zip(self._names, stakes, strict=True))
            text = f"The {ended} is over, in {game.stake}: {', '.join(won)}."
        else:
            rules, coding = self._seating.rules, self._coding
            position = coding.position(rules, self._tables[0], self._views[seat], decision)
            chosen = [f"You have chosen {position.names[card]}." for card in members(begun)]
            actions = [(each, coding.label(position, each)) for each in members(legal)]
            grid = Grid(("action", f"{self._names[seat]} may"), actions, "rl")
            text = as_text([*position.blocks(), *chosen, grid])
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """It holds nothing open."""

    def to_dict(self) -> dict[str, Any]:
        """Which match this is. With it the hidden cards can be found, so no agent is given it."""
        return {
            "game": self._seating.game.name,
            "rules": self._seating.rules.to_dict(),
            "seats": [None if each is None else each.to_dict() for each in self._seated],
            "seed": self._seed,
            "match": None if self._match < 0 else self._match,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        """Compiled code is found anew, and only the match is carried over."""
        state = {name: value for name, value in vars(self).items() if name in _OF_THE_MATCH}
        return type(self), self._asked, state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ |= state
        if "_views" in state:  # they hold the address of weights, which is another process's
            self._views["settings"] = self._seating.new_table()[1]["settings"]

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        other = object.__new__(type(self))
        other.__dict__ = vars(self) | deepcopy(self.__reduce__()[2], memo)
        return other

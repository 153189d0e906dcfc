"""A strategy's observations and actions in the environment, as arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.agents.aec_environment import Environment
from analysis.model.strategy import Strategy
from simcore.records import Array


@dataclass(frozen=True, repr=False)
class Demonstrations:
    """A row for each action, in the order of play. The last match may be cut short."""

    observations: Array
    action_masks: Array
    actions: Array
    rewards: Array
    """That followed each action."""
    matches: Array
    origin: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        """The rules, seats and seed."""
        return self.origin

    def __repr__(self) -> str:
        return f"{len(self.actions):,} moves of {self.origin['seats'][0]['name']}"


def demonstrate(table: Environment, player: Strategy, count: int, seed: int) -> Demonstrations:
    (agent,) = table.possible_agents
    table.seat_for_asking(player)
    table.reset(seed)
    origin, match, due = table.to_dict(), 0, list[int]()
    origin["seats"][0] = player.to_dict()
    del origin["match"]
    space = table.observation_space(agent)
    seen = {
        name: np.empty((count, *(each.shape or ())), each.dtype) for name, each in space.items()
    }
    actions, matches, rewards = np.empty(count, int), np.empty(count, int), np.empty(count)
    for row in range(count):
        while table.is_over:
            table.reset()
            match += 1
        for name, numbers in table.observe(agent).items():
            seen[name][row] = numbers
        action, *due = due or table.usual_actions()
        early = table.rewards[agent] * bool(not row or matches[row - 1] != match)
        table.step(action)
        actions[row], matches[row], rewards[row] = action, match, early + table.rewards[agent]
    return Demonstrations(
        seen["observation"], seen["action_mask"], actions, rewards, matches, origin
    )

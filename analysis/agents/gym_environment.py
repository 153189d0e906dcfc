"""One seat of the environment, as Gymnasium has it."""

from typing import Any

import gymnasium
import numpy as np

from analysis.agents.aec_environment import Environment
from simcore.records import Array


class GymEnvironment(gymnasium.Env[Array, int]):
    def __init__(self, table: Environment) -> None:
        self._table, (self._agent,) = table, table.possible_agents
        self.observation_space = table.observation_space(self._agent)["observation"]
        self.action_space = table.action_space(self._agent)
        self.metadata = {"render_modes": table.metadata["render_modes"], "render_fps": 1}
        self.render_mode, self.fields = table.render_mode, table.fields
        self._mask = np.zeros(table.action_space(self._agent).n, bool)
        self._unreported = 0.0

    def action_masks(self) -> Array:
        return self._mask.copy()

    def _look(self) -> tuple[Array, dict[str, Any]]:
        seen = self._table.observe(self._agent)
        self._mask = seen["action_mask"].astype(bool)
        return seen["observation"], {"action_mask": seen["action_mask"]}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._table.reset(seed, options)
        while self._table.is_over:  # the opponent went out before the agent's first turn
            self._table.reset()
        self._unreported = self._table.rewards[self._agent]
        return self._look()

    def step(self, action: int) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """Gymnasium's tools act without a mask, so an illegal action becomes a random legal one."""
        table, agent = self._table, self._agent
        if table.is_over:
            raise gymnasium.error.ResetNeeded("no episode is being played; call reset()")
        is_illegal = self.action_space.contains(action) and not self._mask[action]
        # A hand may have ended before the first action, with nowhere to report its reward.
        reward, self._unreported = self._unreported, 0.0
        table.step(self.np_random.choice(self._mask.nonzero()[0]) if is_illegal else action)
        (seen, info), reward = self._look(), reward + table.rewards[agent]
        ends = table.terminations[agent], table.truncations[agent]
        return seen, reward, *ends, info | {"illegal_action": bool(is_illegal)}

    def render(self) -> Any:
        return self._table.render()

    def to_dict(self) -> dict[str, Any]:
        return self._table.to_dict()

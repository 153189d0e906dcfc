"""The `pyspiel.Bot`, and the rules under which it plays."""

from typing import Any

import pyspiel

from analysis.errors import InputError, quoted
from analysis.gin.agents.openspiel.actions import KNOCK, PASS, held, observed
from analysis.gin.agents.openspiel.hand import Hand
from analysis.model.games import game_named
from analysis.model.rules import Rules
from analysis.reading.rules import read_rules
from analysis.reading.sizes import Size, read_seed, whole_number
from analysis.reading.strategies import StrategyLike, read_strategy
from analysis.running.compiling import compiling
from analysis.running.seating import Seating
from simcore.cards import RANKS, SUITS
from simcore.gin.melds import PICTURE_VALUE
from simcore.gin.rules import HAND_SIZE, SEATS

_SIZES = {"num_ranks": len(RANKS), "num_suits": len(SUITS), "hand_size": HAND_SIZE}


def matching_rules(game: Any) -> Rules:
    if not isinstance(game, pyspiel.Game) or game.get_type().short_name != "gin_rummy":
        raise InputError(
            f"the game must come from pyspiel.load_game('gin_rummy'), not be {quoted(game)}"
        )
    given = game.get_parameters()
    for name, size in _SIZES.items():
        if given[name] != size:
            raise InputError(f"cardlab plays Gin only with {name}={size}, not {given[name]}")
    return read_rules(
        game_named("gin"),
        "eaai",
        # In Oklahoma, OpenSpiel ignores knock_card.
        knock_limit=PICTURE_VALUE if given["oklahoma"] else given["knock_card"],
        upcard_sets_limit=given["oklahoma"],
        gin_bonus=given["gin_bonus"],
        big_gin_bonus=given["gin_bonus"],
        undercut_bonus=given["undercut_bonus"],
        equal_deadwood="tie",
        last_discard_knock=True,
    )


class StrategyBot(pyspiel.Bot):
    """It reads all that it needs from the state, so nobody has to inform or restart it."""

    def __init__(self, strategy: StrategyLike, game: Any, player: int, seed: Size | None) -> None:
        super().__init__()
        self.rules, self.seed = matching_rules(game), read_seed(seed)
        self._game, self._player = game, whole_number("player_id", player, 0, SEATS - 1)
        self._strategy = read_strategy(game_named("gin"), strategy)
        self._seating = Seating(self.rules, (self._strategy,) * SEATS)
        self._hand: Hand | None = None
        self._hands_begun = 0
        compiling(lambda: self._seating.decisions)

    def __repr__(self) -> str:
        return f"<{self._strategy.name} as player {self._player} of {self._game}, seed {self.seed}>"

    def player_id(self) -> int:
        return self._player

    def restart(self) -> None:
        self._hand = None

    def restart_at(self, state: Any) -> None:
        self.restart()

    def provides_force_action(self) -> bool:
        return True

    def force_action(self, state: Any, action: int) -> None:
        """The next step finds the action in the state's history."""

    def step(self, state: Any) -> int:
        self._check_turn(state)
        events = observed(state, self._player)
        if self._hand is None or not self._hand.leads_to(events):
            self._hand = Hand(self._seating, self._player, self.seed, self._hands_begun, events)
            self._hands_begun += 1
        self._hand.catch_up(events)
        # At the wall the engine has taken the upcard already, and OpenSpiel has not.
        if held(state, self._player) & ~self._hand.cards:
            raise InputError("the bot's cards do not follow from the state's history")
        action, *rest = self._hand.plan()
        if action == KNOCK and KNOCK not in state.legal_actions():
            action = rest[0]  # OpenSpiel can miscount eleven cards; the discard then stands alone
        at_the_wall = state.current_phase() == pyspiel.gin_rummy.Phase.WALL
        return PASS if at_the_wall and action != KNOCK else action

    def _check_turn(self, state: Any) -> None:
        game = state.get_game()
        if game.get_parameters() != self._game.get_parameters():
            raise InputError(f"the bot was made for {self._game}, not for {game}")
        if state.current_player() != self._player:
            raise InputError(f"the bot is player {self._player}, and it is not that player's turn")

"""One player's part after a knock, which OpenSpiel plays out action by action."""

from dataclasses import dataclass

from analysis.gin.agents.openspiel.actions import CARD_ACTIONS, CARDS, MELDS, PASS, meld_actions
from simcore.cards import members
from simcore.gin.melds import best_discards, in_runs, in_sets
from simcore.gin.rules import HAND_SIZE
from simcore.gin.showdown import best_layoffs, fits, spread


@dataclass
class Showdown:
    hand: int
    """My cards that are not yet on the table."""
    pile: int
    layoffs_are_over: bool
    """From the start, for the knocker."""
    their_sets: int = 0
    their_runs: int = 0

    def follow_mine(self, action: int) -> None:
        if action == PASS:
            self.layoffs_are_over = True
        else:
            cards = MELDS.get(action) or 1 << CARDS[action]
            self.hand ^= cards
            self.pile |= cards

    def follow_theirs(self, action: int) -> None:
        meld = MELDS.get(action, 0)
        self.their_sets |= in_sets(meld)
        self.their_runs |= in_runs(meld)
        is_gin = (self.their_sets | self.their_runs).bit_count() == HAND_SIZE
        self.layoffs_are_over |= is_gin

    def plan(self) -> list[int]:
        if self.hand.bit_count() > HAND_SIZE:  # only after a knock that was forced on the bot
            return [CARD_ACTIONS[members(best_discards(self.hand, self.hand))[-1]]]
        if self.layoffs_are_over:
            return [*meld_actions(*spread(self.hand, self.pile)), PASS]
        return [*(CARD_ACTIONS[card] for card in self._layoffs()), PASS]

    def _layoffs(self) -> list[int]:
        cards = best_layoffs(self.hand, self.their_sets, self.their_runs)
        # OpenSpiel ends a chain at two cards. A longer one is a run, and can be melded instead.
        cards &= ~in_runs(cards)
        direct = cards & fits(self.their_sets, self.their_runs)
        return members(direct) + members(cards ^ direct)

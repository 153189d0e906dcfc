"""One OpenSpiel hand, followed on a stepper that knows no hidden card."""

from analysis.gin.agents.openspiel import actions
from analysis.gin.agents.openspiel.actions import CARD_ACTIONS, CARDS, FACE_DOWN, Event
from analysis.gin.agents.openspiel.showdown import Showdown
from analysis.running.seating import Seating
from simcore.bits import NO_CARD
from simcore.engine import IllegalMove
from simcore.gin.stepper import GinStepper
from simcore.gin.table import UPCARD_PLACE
from simcore.gin.view import TAKE
from simcore.rng import derive, open_streams

_FACES = CARDS | {FACE_DOWN: NO_CARD}


class Hand:
    """Moves come from the events alone, so the bot may be overruled or join a hand midway."""

    def __init__(
        self, seating: Seating, seat: int, seed: int, number: int, events: list[Event]
    ) -> None:
        self._seating, self._seat, self._seed = seating, seat, seed
        self._stepper: GinStepper = seating.stepper()
        self._plan: list[int] = []
        self._showdown: Showdown | None = None
        self._events = events[: UPCARD_PLACE + 1]
        self._stepper.table["match"] = number
        open_streams(self._stepper.table, self._stepper.views, derive(seed, number), 0)
        self._stepper.deal(actions.DEALER, [_FACES[each.action] for each in self._events])

    @property
    def cards(self) -> int:
        held = int(self._stepper.views[self._seat]["hand"])
        return self._showdown.hand if self._showdown else held

    def leads_to(self, events: list[Event]) -> bool:
        return events[: len(self._events)] == self._events

    def catch_up(self, events: list[Event]) -> None:
        for event in events[len(self._events) :]:
            if event.player == self._seat:
                # The strategy is asked about past moves too, to keep its memory in step.
                intended, *rest = self.plan()
                self._plan = rest if event.action == intended else []
            self._follow(event)
            self._events.append(event)

    def plan(self) -> list[int]:
        """My next action, and those that were decided with it."""
        if not self._plan:
            self._plan = self._showdown.plan() if self._showdown else self._plan_turn()
        return self._plan

    def _follow(self, event: Event) -> None:
        stepper, (player, action) = self._stepper, event
        if self._showdown and player == self._seat:
            self._showdown.follow_mine(action)
        elif self._showdown:
            self._showdown.follow_theirs(action)
        elif action == actions.KNOCK:
            self._begin_showdown(player == self._seat)
        elif player == actions.CHANCE:  # the card of the DRAW_STOCK before it
            if action != FACE_DOWN:
                stepper.name_top_of_stock(CARDS[action])
            stepper.make(False)
        elif action in (actions.TAKE_UPCARD, actions.PASS):
            stepper.make(action == actions.TAKE_UPCARD)
        elif action in CARDS:
            stepper.name_held(player, CARDS[action])
            stepper.allow_any_discard()
            stepper.make(CARDS[action])
            stepper.make(False)

    def _begin_showdown(self, knocking: bool) -> None:
        table, hand = self._stepper.table, self.cards
        if (
            knocking and self._stepper.decision is None
        ):  # a forced knock at the wall takes the upcard
            hand |= 1 << int(table["upcard"])
        pile = int(self._stepper.views[self._seat]["pile"])
        self._showdown = Showdown(hand, pile, layoffs_are_over=knocking)

    def _plan_turn(self) -> list[int]:
        stepper = self._stepper
        if stepper.decision is None:
            return [actions.PASS]
        if stepper.decision != TAKE:
            return self._plan_discard()
        if self._ask(stepper):
            return [actions.TAKE_UPCARD]
        return [actions.PASS if stepper.is_first_offer else actions.DRAW_STOCK]

    def _plan_discard(self) -> list[int]:
        """A strategy discards and then knocks, but OpenSpiel wants to hear the knock first."""
        card, after, view = self._ask(self._stepper), self._stepper.copy(), self._stepper.view
        try:
            after.make(card)
        except IllegalMove as error:
            raise self._seating.failure(error, after.table, self._seed) from None
        knocks = self._ask(after)
        view["rng"], view["memory"] = after.view["rng"], after.view["memory"]
        return [actions.KNOCK, CARD_ACTIONS[card]] if knocks else [CARD_ACTIONS[card]]

    def _ask(self, stepper: GinStepper) -> int:
        try:
            return stepper.ask(self._seating.decisions)
        except Exception as error:
            raise self._seating.failure(error, stepper.table, self._seed) from None

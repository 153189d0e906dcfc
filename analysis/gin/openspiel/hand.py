"""One OpenSpiel hand, followed on a table of the engine's that holds no hidden card."""

from typing import Any

from analysis.gin.openspiel import actions
from analysis.gin.openspiel.actions import CARD_ACTIONS, CARDS, FACE_DOWN, Event
from analysis.gin.openspiel.showdown import Showdown
from analysis.playing.seating import Seating
from simcore.cards import members
from simcore.engine import IllegalMove
from simcore.gin.play import draw, may_knock, must_draw_from_stock, play_on
from simcore.gin.rules import DECK_SIZE, SEATS
from simcore.gin.table import DRAWING, OVER, UPCARD_PLACE, deal, discard, end_turn
from simcore.gin.view import DISCARD, KNOCK_NOW, TAKE
from simcore.rng import derive, open_streams

# The opponent's side of the table is filled with one card, which reaches only their own view.
_FACES = CARDS | {FACE_DOWN: 0}


class Hand:
    """Moves come from the events alone, so the bot may be overruled or join a hand midway."""

    def __init__(
        self, seating: Seating, seat: int, seed: int, number: int, events: list[Event]
    ) -> None:
        self._seating, self._seat, self._seed = seating, seat, seed
        self._table, self._views = seating.set_table()
        self._plan: list[int] = []
        self._showdown: Showdown | None = None
        self._events = events[: UPCARD_PLACE + 1]
        self._table["match"], self._table["dealer"] = number, actions.DEALER
        self._table["deck"][: len(self._events)] = [_FACES[each.action] for each in self._events]
        open_streams(self._table, self._views, derive(seed, number), 0)
        deal(self._table, self._views)

    @property
    def cards(self) -> int:
        return self._showdown.hand if self._showdown else int(self._views[self._seat]["hand"])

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
        table, (player, action) = self._table, event
        movers, others = self._views[table["seat"]], self._views[1 - table["seat"]]
        if self._showdown and player == self._seat:
            self._showdown.follow_mine(action)
        elif self._showdown:
            self._showdown.follow_theirs(action)
        elif action == actions.KNOCK:
            self._begin_showdown(player == self._seat)
        elif player == actions.CHANCE:  # the card of the DRAW_STOCK before it
            table["deck"][DECK_SIZE - table["stock"]] = _FACES[action]
            draw(table, movers, others, False)
        elif action in (actions.TAKE_UPCARD, actions.PASS):
            draw(table, movers, others, action == actions.TAKE_UPCARD)
        elif action in CARDS and player == self._seat:
            discard(table, movers, others, CARDS[action])
            end_turn(table, movers, others)  # whether they can go on at the wall is hidden
        elif action in CARDS:
            table["hands"][player] = 1 << CARDS[action]
            discard(table, movers, others, CARDS[action])
            play_on(table, movers, others)

    def _begin_showdown(self, knocking: bool) -> None:
        table, hand = self._table, self.cards
        if knocking and table["phase"] == OVER:  # a forced knock at the wall takes the upcard
            hand |= 1 << int(table["upcard"])
        self._showdown = Showdown(hand, int(table["pile"]), layoffs_are_over=knocking)

    def _plan_turn(self) -> list[int]:
        table = self._table
        if table["phase"] == OVER:
            return [actions.PASS]
        if table["phase"] != DRAWING:
            return self._plan_discard()
        if not must_draw_from_stock(table) and self._ask(TAKE, table, self._views[self._seat]):
            return [actions.TAKE_UPCARD]
        is_offer = table["turns"] == 0 and table["passes"] < SEATS
        return [actions.PASS if is_offer else actions.DRAW_STOCK]

    def _plan_discard(self) -> list[int]:
        """A strategy discards and then knocks, but OpenSpiel wants to hear the knock first."""
        view = self._views[self._seat]
        card = self._table["move"] = self._ask(DISCARD, self._table, view)
        if card not in members(self._table["legal"]):
            raise self._seating.failure(IllegalMove(), self._table, self._seed)
        table, views = self._table.copy(), self._views.copy()
        after = views[self._seat]
        discard(table, after, views[1 - self._seat], card)
        knocks = may_knock(table) and self._ask(KNOCK_NOW, table, after)
        view["rng"], view["memory"] = after["rng"], after["memory"]
        return [actions.KNOCK, CARD_ACTIONS[card]] if knocks else [CARD_ACTIONS[card]]

    def _ask(self, decision: int, table: Any, view: Any) -> int:
        try:
            return int(self._seating.decisions[self._seat][decision](view))
        except Exception as error:
            raise self._seating.failure(error, table, self._seed) from None

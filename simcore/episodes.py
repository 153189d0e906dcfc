"""A match that stops at each decision of an agent. Its cards are those of the match loop."""

from typing import Annotated, Any, TypeAlias

import numpy as np

from simcore.bits import bit, count, first, holds, rest
from simcore.engine import NOBODY, Players
from simcore.jit import kernel, kernel_apart
from simcore.order import OVER, Order, Step
from simcore.records import Array, Record
from simcore.rng import derive, shuffle_pack

Number: TypeAlias = Annotated[Array, np.float32, (1,)]
"""A field of an observation."""


class Progress(Record):
    """A game's `Episode` adds the match's `row`."""

    seed: int
    agents: int  # their seats, as bits
    one_deal: bool  # and the match ends with its first
    begun: int  # of an answer that takes more than one action


@kernel
def place_in(deck: int, card: int) -> int:
    """Actions and observations number the cards without gaps."""
    return count(deck & bit(card) - 1)


@kernel
def places_in(deck: int, cards: int) -> int:
    places = 0
    while cards:
        places, cards = places | bit(place_in(deck, first(cards))), rest(cards)
    return places


@kernel_apart
def mark(deck: int, places: Array, cards: int) -> None:
    while cards:
        places[place_in(deck, first(cards))], cards = 1, rest(cards)


@kernel
def mark_actions(mask: Array, actions: int) -> None:
    while actions:
        mask[first(actions)], actions = 1, rest(actions)


def advancing(order: Order, answer_of: Step, legal_actions: Step, show_all: Step) -> Any:
    """The kernel of an environment. `show_all(table, views)` brings every view up to date."""
    pack, begin_match, deal, pending = order.pack, order.begin_match, order.deal, order.pending
    is_forced, ask, make, add_deal = order.is_forced, order.ask, order.make, order.add_deal
    pass_the_deal, match_is_over = order.pass_the_deal, order.match_is_over
    write_match = order.write_match

    @kernel_apart
    def advance(
        tables: Array, views: Array, players: Players, episodes: Array, action: int
    ) -> tuple[int, int, int, int]:
        """Make a legal action, or with -1 begin the match, and play on to an agent.

        Returns its seat, its decision, the answer that it has begun and its legal actions. The seat
        is NOBODY once the row is filled.
        """
        table, episode = tables[0], episodes[0]
        key = derive(episode.seed, table.match)
        if action < 0:
            begin_match(table, views, key)
            shuffle_pack(table, views, pack, key, table.number)
            deal(table, views)
        else:
            answer, is_whole = answer_of(views[table.seat], pending(table), episode.begun, action)
            episode.begun = 0 if is_whole else answer
            if is_whole:
                make(table, views, answer)
        while True:
            if pending(table) == OVER:
                add_deal(episode.row, table)
                pass_the_deal(table, views)
                if episode.one_deal or match_is_over(table):
                    write_match(episode.row, table)
                    show_all(table, views)
                    return NOBODY, -1, 0, 0
                shuffle_pack(table, views, pack, key, table.number)
                deal(table, views)
            if holds(episode.agents, table.seat) and not is_forced(table):
                show_all(table, views)
                view, decision, begun = views[table.seat], pending(table), episode.begun
                return table.seat, decision, begun, legal_actions(view, decision, begun)
            make(table, views, ask(table, views, players))

    return advance

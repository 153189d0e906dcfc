"""A Gin strategy against OpenSpiel's simple bot, refereed by OpenSpiel.

Each deck is played twice, with the seats exchanged. That bot never lays off, and after a gin it
lays no melds either, so each hand that it defends is scored again with its cards laid down well.
"""

import argparse
from importlib.metadata import version
from random import Random
from typing import Any

import numpy as np
import pyspiel

from analysis.errors import CardlabError
from analysis.gin.agents.openspiel import openspiel_bot
from analysis.model.estimate import Sample
from analysis.reading.sizes import read_seed, read_size
from simcore.gin.rules import DECK_SIZE, SEATS
from simcore.records import Array

SCORINGS = ("as it plays", "with its defence laid down well")


def play(state: Any, deck: list[int], bots: dict[int, Any], stop: Any = None) -> Any:
    """Play to the end of the hand, or to the phase given."""
    while not state.is_terminal() and state.current_phase() != stop:
        if state.is_chance_node():
            state.apply_action(deck[DECK_SIZE - state.stock_size()])
        else:
            state.apply_action_with_legality_check(bots[state.current_player()].step(state))
    return state


def duel(strategy: str, decks: int, seed: int) -> Array:
    """The strategy's points by scoring, deck and seat."""
    game, rng = pyspiel.load_game("gin_rummy"), Random(seed)
    start, seats = game.new_initial_state(), range(SEATS)
    ours = {seat: openspiel_bot(strategy, game, seat, seed=seed) for seat in seats}
    theirs = {
        seat: pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), seat) for seat in seats
    }
    # Every strategy lays down its cards alike.
    stand_ins = {seat: openspiel_bot("simple", game, seat, seed=seed) for seat in seats}
    points = np.zeros((len(SCORINGS), decks, SEATS))
    for number in range(decks):
        deck = rng.sample(range(DECK_SIZE), DECK_SIZE)
        for seat in seats:
            bots = theirs | {seat: ours[seat]}
            for bot in bots.values():
                bot.restart()
            spread = play(start.clone(), deck, bots, pyspiel.gin_rummy.Phase.LAYOFF)
            for scoring, defenders in enumerate((bots, stand_ins)):
                points[scoring, number, seat] = play(spread.clone(), deck, defenders).returns()[
                    seat
                ]
    return points


def sample(values: Array) -> Sample:
    """A deck's two hands are one independent group."""
    means = values.mean(axis=1)
    return Sample(len(means), means.mean(), means.var() * len(means), max(values.var(), 1e-2))


def summary(points: Array) -> str:
    margin = sample(points).estimate()
    words = [f"{margin.mean:+.2f} points a hand ({margin.low:+.2f} to {margin.high:+.2f})"]
    for name, hands in (("won", points > 0), ("lost", points < 0)):
        share = sample(hands).rate()
        words.append(f"{name} {share.mean:.1%} ({share.low:.1%} to {share.high:.1%})")
    return ", ".join(words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strategy", nargs="?", default="expert")
    parser.add_argument("--decks", default="1k", help="each is played from both seats")
    parser.add_argument("--seed")
    options = parser.parse_args()
    try:
        decks, seed = read_size("decks", options.decks), read_seed(options.seed)
        points = duel(options.strategy, decks, seed)
    except CardlabError as error:
        parser.error(str(error))
    print(f"{options.strategy} against the simple bot of OpenSpiel {version('open-spiel')}")
    print(f"gin_rummy's default rules, {decks * SEATS:,} hands, seed {seed}, 95% intervals")
    for scoring, each in zip(SCORINGS, points, strict=True):
        print(f"  {scoring}: {summary(each)}")


if __name__ == "__main__":
    main()

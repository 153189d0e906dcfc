"""Gin's values against an enumeration of small endings, and against whole matches."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from analysis import gin
from analysis.gin.advice.worlds import GinWorlds
from analysis.model.match import Resumption
from analysis.running.seating import Seating
from simcore.cards import DECK, as_set, members
from simcore.engine import WHOLE_WIN
from simcore.gin.match import enter_hand
from simcore.gin.table import knock
from simcore.records import alone
from tests.analysis.advice.simulated import simulated
from tests.analysis.gin.advice.forecasts import KNOCK, forgetful, seated
from tests.referee import gin as referee
from tests.stated_figures import stated

STOCK, TURNS = 4, 28


@gin.replaces("discard", base="simple")
def steady(view):
    """`simple`, without its chance and its memory."""
    return gin.last(gin.best_discards(view.hand, view.legal))


class Ending:
    """`steady` against itself, by the referee's rules. Points are seat 0's."""

    def __init__(self, rules, told, theirs, stock):
        self.rules, self.limit = rules, told["knock_limit"]
        self.held, self.stock = [set(told["cards"]), set(theirs)], list(stock)
        self.pile = sorted(told["pile"], key=lambda card: card == told["upcard"])
        self.seat, self.turns = 0, TURNS

    def draw(self, takes):
        card = (self.pile if takes else self.stock).pop()
        self.held[self.seat].add(card)
        left = referee.discards(self.held[self.seat], card if takes else None)
        best = max(left, key=lambda each: (-left[each], referee.DECK.index(each)))
        return self.discard(best, left[best] <= self.limit)

    def discard(self, card, knocks):
        hand = self.held[self.seat]
        if not (knocks and referee.deadwood(hand) == referee.deadwood(hand - {card}) == 0):
            hand.remove(card)
            self.pile.append(card)
        if knocks:
            points = referee.showdown(hand, self.held[1 - self.seat], self.rules, self.pile)[1]
            return -points if self.seat else points
        self.seat, self.turns = 1 - self.seat, self.turns + 1
        hand, top = self.held[self.seat], self.pile[-1]
        if len(self.stock) == 2:
            could = min(referee.discards(hand | {top}, top).values()) <= self.limit
            return self.draw(True) if could and self.rules["last_discard_knock"] else 0
        if self.turns >= self.rules["max_turns"]:
            return 0
        return self.draw(any(meld <= hand | {top} for meld in referee.melds_with(top)))

    def after(self, facts):
        if facts["draw"]:
            return self.draw(facts["draw"] == "pile")
        return self.discard(facts["cards"][0], facts["knock"])


def ending(met):
    """The two hands of a position, with all but a few cards shown."""
    view = forgetful(met.made.position).view
    hidden = members(met.table["hands"][1] & ~view["their_known"])[0]
    stock = as_set(met.table["deck"][-STOCK:])
    view["their_known"] = met.table["hands"][1] & ~(1 << hidden)
    view["pile"] = DECK & ~(int(met.table["hands"].sum()) | stock)
    view["stock"], view["turns"] = STOCK, TURNS
    return GinWorlds(replace(met.made.position, view=view), "hand_points")


@pytest.mark.parametrize("kind", ["draw", "discard"])
@pytest.mark.parametrize(
    "rules",
    ["modern", "oklahoma:spade_doubles=true,last_discard_knock=true", f"max_turns={TURNS + 2}"],
)
def test_values_agree_with_an_enumeration(kind, rules):
    players, worlds, sizes = seated(steady, steady, rules), 3_000, []
    late = (simulated(seated("simple", "simple", rules), kind, 1, n) for n in range(999))
    for _, met in zip(range(3), (m for m in late if m.table["deadwood"].max() < 20), strict=False):
        asked = ending(met)
        told, unseen = (
            asked.position.to_dict()["position"],
            set(gin.card_names(gin.unseen(asked.position.view))),
        )
        # The chance of each hand is the model's to say; all that follows is the rules'.
        hands = Counter(asked.holdings(players, 1, 0, worlds)[:, 0])
        results = asked.roll_out(players, asked.position.moves, 1, 0, worlds)[..., 0]
        for move, points in zip(asked.position.moves, results.T, strict=True):
            exact = variance = 0
            for hand, times in hands.items():
                theirs = gin.card_names(hand)
                each = told["multiplier"] * np.array(
                    [
                        Ending(players.rules.values, told, theirs, stock).after(
                            asked.position.facts(move)
                        )
                        for stock in permutations(unseen - set(theirs))
                    ]
                )
                exact += each.mean() * times / worlds
                variance += each.var() * times / worlds**2
            assert points.mean() == pytest.approx(exact, abs=4.5 * variance**0.5 + 1e-9)
            sizes.append(abs(exact))
    assert max(sizes) > 5


def match_misses(players, positions, matches):
    """The drawn later hands' figures less those of whole play, and the latter's errors."""
    misses, errors = [], []
    for number in range(positions):
        met = simulated(players, "knock", 5, number)
        view, start = alone(met.views[0])[0], alone(met.table)
        view["their_known"] = met.table["hands"][1]
        asked = GinWorlds(replace(met.made.position, view=view), "points")
        drawn = asked.roll_out(players, [KNOCK], 6, number * matches, matches)[:, 0, :2]
        knock(start[0])
        enter_hand(start[0])
        resumed = Seating(players.rules, players.players, Resumption(start, ""))
        rows = resumed.play(6, number * matches, matches)
        played = np.column_stack([rows["stake"][:, 0], rows["share"][:, 0] / WHOLE_WIN])
        misses.append(drawn.mean(axis=0) - played.mean(axis=0))
        errors.append(((drawn.var(axis=0) + played.var(axis=0)) / matches) ** 0.5)
    return np.array(misses), np.array(errors)


def test_drawn_later_hands_end_a_match_as_played_ones_do():
    misses, errors = match_misses(seated("simple", "simple"), 8, 1_500)
    assert np.all(np.abs(misses) <= 4.5 * errors + [3, 0.003])


@pytest.mark.verify
@pytest.mark.parametrize("rules", ["hollywood", "eaai"])
@pytest.mark.parametrize("opponent", ["expert", "simple"])
def test_drawn_later_hands_at_full_size(opponent, rules):
    misses, errors = match_misses(seated("expert", opponent, rules), 40, 2_000)
    beyond_noise = np.maximum((misses**2 - errors**2).mean(axis=0), 0) ** 0.5
    print(f"\n{rules}, {opponent}: margin and win rate miss by {beyond_noise.round(4)} (rms)")
    # The margin within `advise`'s own precision, and the chance of winning to the whole per cent.
    assert (beyond_noise < [4, 0.01]).all()
    assert list(beyond_noise * [1, 100]) == stated("advice.md", f"`{opponent}` under `{rules}`")

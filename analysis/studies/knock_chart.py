"""When to knock in Gin, by the score sheet and by how many cards would give gin."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analysis import gin
from analysis.advice.position_sampler import TooRare
from analysis.model.estimate import Estimate
from analysis.model.rules import Rules
from analysis.model.strategy import Strategy
from analysis.studies.card_making import round_gain
from analysis.studies.estimates import estimate
from analysis.studies.printed_card import Back, Entry

_CLOSING, _FAR, _LAST_EARLY_TURN = 20, 40, 7
_FEWEST_OUTS, _MOST_OUTS, _WORLDS = 2, 5, 24
_NEVER = 99

STATES = {
    "about to close": f"your next win closes a column if it scores {_CLOSING}",
    "off the board": "they have an entry in an open column, and you have none there",
    "far behind": "their total is over {far} more than yours",
    "level or ahead": "none of these",
}
"""The first that fits holds."""
STAGES = (f"to turn {_LAST_EARLY_TURN}", "later")
STRANGERS = {
    "a hasty stranger": "heuristic:patience=15,live_draw=0.3,danger=0,slips=0.15",
    "a patient stranger": "heuristic:knock_at=3,live_draw=3,speculate=4,slips=0.05",
    "a strong stranger": "expert:slips=0.05",
}
"""Opponents that no chart is made from."""


def _far(rules: Rules) -> int:
    return _FAR * int(rules["columns"])


def _queries(rules: Rules) -> list[str]:
    tests = f"to_close <= {_CLOSING}", "off_the_board", f"lead < -{_far(rules)}", "turn > 0"
    return [
        " and ".join([*(f"not ({each})" for each in tests[:at]), test])
        for at, test in enumerate(tests)
    ]


def knock_gains(
    player: Strategy, field: Sequence[Strategy], rules: Rules, positions: int, seed: int
) -> Any:
    """A row for each position, as many in each state, with what a knock gains over playing on."""
    found = []
    for state, query in zip(STATES, _queries(rules), strict=True):
        for against in field:
            # Positions near gin are the rare ones, and the only ones in doubt.
            for outs, share in ((f"< {_FEWEST_OUTS}", 1), (f">= {_FEWEST_OUTS}", 3)):
                asked: dict[str, Any] = {"rollouts": player, "against": against, "rules": rules}
                asked["where"] = f"deadwood > 0 and gin_cards {outs} and {query}"
                size = max(positions * share // (4 * len(STATES) * len(field)), 1)
                try:
                    rows = gin.decisions(
                        "knock", positions=size, worlds=_WORLDS, seed=seed, **asked
                    )
                except TooRare:  # under these rules the state hardly comes
                    continue
                knock, wait = (rows[rows.knock == e].set_index("position") for e in (True, False))
                found.append(knock.assign(gain=knock.value - wait.value, state=state))
    rows = pd.concat(found, ignore_index=True)
    return rows.assign(
        state=pd.Categorical(rows.state, [*STATES]),
        stage=pd.Categorical.from_codes(1 * (rows.turn > _LAST_EARLY_TURN), pd.Index(STAGES)),
        outs=rows.gin_cards.clip(upper=_MOST_OUTS),
    )


class KnockChart(NamedTuple):
    rules: Rules
    enough: Any
    """By state and stage, the gin cards with which to play on."""

    @classmethod
    def of(cls, rules: Rules, gains: Any) -> "KnockChart":
        """The counts that would have gained most in those positions."""
        enough = np.full((len(STATES), len(STAGES)), _NEVER)
        for at in np.ndindex(enough.shape):
            own = gains[(gains.state.cat.codes == at[0]) & (gains.stage.cat.codes == at[1])]
            lost = {
                n: own.gain[own.outs >= n].sum() for n in range(_MOST_OUTS, _FEWEST_OUTS - 1, -1)
            }
            if (least := min(lost, key=lost.__getitem__)) and lost[least] < 0:
                enough[at] = least
        return cls(rules, enough)

    @property
    def frame(self) -> Any:
        words = [
            ["always knock" if n == _NEVER else f"play on with {n}+" for n in row]
            for row in self.enough
        ]
        return pd.DataFrame(words, pd.Index([*STATES], name="the sheet"), [*STAGES])

    @property
    def terms(self) -> dict[str, str]:
        return {name: words.format(far=_far(self.rules)) for name, words in STATES.items()}

    def printed(self, gain: Estimate) -> Back:
        """For the back of a card, given what it gains over the card's own rule."""
        frame = self.frame.reset_index()
        gained = f"{round_gain(gain)} point{'s' * (round_gain(gain) != '1')}"
        worth = f"gains about {gained} a match over" if gain.low > 0 else ""
        return Back(
            "Knock, or play on?",
            "Count your gin cards: those that you have not seen, and that would give you gin on "
            "your next draw. Find the first row that fits the score sheet, and your own turn. With "
            "fewer gin cards than it says, knock. Always take gin.",
            [[*frame.columns], *frame.to_numpy().tolist()],
            [Entry(name.capitalize(), f"{words}.") for name, words in self.terms.items()],
            f"In computer play this chart {worth or 'is not shown to beat'} the rule for knocking "
            "on the front, which is the same on any sheet.",
        )

    def followed_by(self, player: Strategy) -> Strategy:
        enough, far = self.enough, _far(self.rules)

        def by_the_chart(view: Any) -> bool:
            state = 2 if gin.lead(view) < -far else 3
            state = 1 if gin.off_the_board(view, view.seat) else state
            state = 0 if gin.points_to_close(view, view.seat) <= _CLOSING else state
            late = int(view.turn > _LAST_EARLY_TURN)
            return view.deadwood == 0 or gin.gin_cards(view) < enough[state, late]

        # As a function of this module it would count as built in.
        by_the_chart.__module__ = "knock_chart"
        return gin.replaces("knock", base=player)(by_the_chart)

    def proof(self, player: Strategy, field: Sequence[Strategy], matches: int, seed: int) -> Any:
        """By opponent, strangers too: the final margin gained over the player's own knocks."""
        opponents: dict[str, Any] = {each.name: each for each in field} | STRANGERS
        run: dict[str, Any] = {"matches": matches, "rules": self.rules, "seed": seed}
        players, gains = (self.followed_by(player), player), {}
        for name, each in opponents.items():
            own, usual = (gin.simulate(one, each, **run).margin for one in players)
            gains[name] = own - usual
        frame = pd.DataFrame(gains)
        return (
            frame.assign(**{"on average": frame.mean(axis=1)})
            .apply(estimate)
            .rename_axis("against")
        )

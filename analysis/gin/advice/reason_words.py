"""Gin's claims in a player's words. Each reads as well after "although"."""

import re

from analysis.advice.claims import Claim, worded

_AGAINST = "{chance}, against {other_chance}"
_DEADWOOD = "deadwood {deadwood}, against {other_deadwood}"
_TEMPLATES = {
    "deadwood": f"it <keeps [{{meld}}] whole, and >leaves {_DEADWOOD}",
    "dead_card": f"with {{gone}} gone, {{card}} is good for no draw; it leaves {_DEADWOOD}",
    "draws": "it keeps {card}, which {draws} would meld",
    "draws_lost": "it gives up {card}, which {draws} would meld",
    "freed_draws": "it keeps {card}, and so a hand in which {draws} would meld",
    "freed_draws_lost": "it gives up {card}, and with it a hand in which {draws} would meld",
    "gin_draws": "it keeps {card}, so that {draws} would give gin",
    "gin_draws_lost": "it gives up {card}, with which {draws} would give gin",
    "taken": (
        "<with {gone} gone, {card} is good for no draw, and >"
        f"they take {{card}} {_AGAINST} for {{other}}"
    ),
    "gin_now": (
        "<with {upcard} >it is gin for certain, with a bonus of {bonus}<, against {other_bonus}>"
    ),
    "knock_undercut": (
        "a knock now is undercut {chance}"
        "<, and with {stock} cards in the stock the hand dies if you do not knock>"
    ),
    "later_gin": "by playing on you go gin {chance}<; {draws} would do it at once>",
    "later_undercutting": "by playing on you undercut them {chance}",
    "later_loss": "by playing on you lose the hand {chance}",
    "knock_wins": (
        "a knock wins the hand {chance}, and playing on {other_chance}"
        "<{shutout:.0}; and a shutout threatens you>"
    ),
    "knock_scores": (
        "where both win, a knock now scores {points} points, and a later one {other_points}"
    ),
    "upcard": (
        "<{upcard} makes [{meld}], and >taking {upcard} for {discard} moves your deadwood from "
        "{before} to {after}<{knock:.0}, and you can knock>"
    ),
    "idle_upcard": "{upcard} melds with nothing, and cuts your deadwood by only {cut}",
    "upcard_draws": "with {upcard} in your hand, {draws} would meld too",
    "upcard_left": "if you pass {upcard}, they take it {chance}",
    "stock": "of the {unseen} unseen cards that the stock may bring, {draws} would meld",
    "hand_won": f"you win the hand {_AGAINST}",
    "gin": f"you go gin {_AGAINST}",
    "undercutting": f"you undercut them {_AGAINST}",
    "undercut": f"you are undercut {_AGAINST}",
    "their_gin": f"they go gin {_AGAINST}",
    "hand_points": "the hand is worth {points} points to you, against {other_points}",
}


def words(claim: Claim) -> str:
    said = worded(_TEMPLATES[claim.kind], claim)
    said = re.sub(r"moves your deadwood from (\d+) to \1\b", r"leaves your deadwood at \1", said)
    return said.replace("your deadwood by only 0", "no deadwood")

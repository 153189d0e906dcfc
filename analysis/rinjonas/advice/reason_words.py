"""Rinjonas's claims in a player's words. Each reads as well after "although"."""

import re

from analysis.advice.claims import Claim, worded

_AGAINST = "{chance}, against {other_chance}"
_MEANS = "<it leaves you void in {void}, and ><it draws {draws}, and then >"
_LOSING = "you lose with {} and pay {{cents}} {{chance}}, against {{other_chance}}"
_TEMPLATES = {
    "banked": "it banks {banked} points, against {other_banked}",
    "trick_won": "{cards} wins this trick {chance}, and {other} wins it {other_chance}",
    "trick_sure": (
        "either card wins this trick for certain: {cards} with {points} points, and {other} with "
        "{other_points}"
    ),
    "trick": "this trick brings you {points} points with {cards}, and {other_points} with {other}",
    "kept_won": (
        "it keeps {cards}, which wins a later trick {chance}, where {other} would win one "
        "{other_chance}"
    ),
    "kept": (
        "it keeps {cards}, to take {points} points later, where {other} would take {other_points}"
    ),
    "spent_won": (
        "it spends {other}, which would win a later trick {other_chance}, where {cards} wins one "
        "{chance}"
    ),
    "spent": (
        "it spends {other}, which would take {other_points} points later, where {cards} would take "
        "{points}"
    ),
    "rest_won": _MEANS + f"your {{cards}} wins a trick {_AGAINST}",
    "rest": _MEANS + "you take {points} points with your {cards}, against {other_points}",
    "starved": (
        "{player}<{leads:.0}, who leads the match,> takes {points} points in this deal's tricks, "
        "against {other_points}"
    ),
    "pays_bower_fine": f"you pay the fine of {{cents}} for the left bower {_AGAINST}",
    "collects_bower_fine": f"you catch the left bower, for a fine of {{cents}}, {_AGAINST}",
    "pays_trickless_fine": f"you are fined for taking no trick {_AGAINST}",
    "collects_trickless_fine": f"another is fined for taking no trick {_AGAINST}",
    "dash": f"you get a dash in this deal {_AGAINST}",
    "win_rate": f"you win the match {_AGAINST}",
    "pay_100": _LOSING.format("100 to 149 points"),
    "pay_50": _LOSING.format("50 to 99 points"),
    "pay_1": _LOSING.format("under 50 points"),
    "pay_dashes": _LOSING.format("three dashes or no points"),
}


def words(claim: Claim) -> str:
    said = worded(_TEMPLATES[claim.kind], claim).replace(" 1 points", " 1 point")
    return re.sub("wins (this trick|it) never", r"cannot win \1", said)

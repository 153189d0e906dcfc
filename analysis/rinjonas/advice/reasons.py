"""Why one Rinjonas move is better than another: the trick, a fine, or a step of the payment."""

from collections.abc import Iterator

import numpy as np

from analysis.advice.reasons import Contrast, how_often
from analysis.blocks import counted
from analysis.model.metric import WIN_RATE
from analysis.rinjonas.model.cards import SUIT_WORDS
from analysis.rinjonas.model.position import WHO, RinjonasPosition
from simcore.records import Array
from simcore.rinjonas.pack import PLAIN_SUITS, TRUMPS, points, same_suit, suit_cards, total_points
from simcore.rinjonas.rules import SEATS
from simcore.rinjonas.tricks import beating, legal_cards
from simcore.rinjonas.view import LAY_ASIDE, unseen

_LIKELIER, _HOPELESS, _NEGLIGIBLE = 0.15, 0.1, 0.01
_STEPS = {"pay_100": "under 150 points", "pay_50": "under 100 points", "pay_1": "under 50 points"}


def _stakes(at: RinjonasPosition, contrast: Contrast) -> Iterator[str]:
    """The chances in which the move is clearly ahead, by the cents that hang on each."""
    rules = at.view["rules"]
    bower, trickless = int(rules["bower_fine"]), int(rules["trickless_fine"])
    events = {
        WIN_RATE: ("you win the match", SEATS * rules["pay_100"]),
        "pays_bower_fine": (f"you pay {counted(bower, 'cent')} for the left bower", -bower),
        "collects_bower_fine": (f"you catch the left bower, for {counted(bower, 'cent')},", bower),
        "pays_trickless_fine": ("you are fined for taking no trick", -2 * trickless),
        "collects_trickless_fine": ("another is fined for taking no trick", trickless),
        "dash": ("you get a dash", -1 / 2),
        "pay_dashes": (f"you pay {rules['pay_dashes']} for dashes or no points", -2),
    }
    for step, words in _STEPS.items():
        events[step] = f"you lose with {words}, and pay {rules[step]},", -1
    mine, theirs = contrast.figures, contrast.others_figures
    gains = {
        name: (mine[name].mean - theirs[name].mean) * cents for name, (_, cents) in events.items()
    }
    for name in sorted(gains, key=lambda each: -gains[each]):
        lead = abs(mine[name].mean - theirs[name].mean)
        if gains[name] > 0 and lead > max(mine[name].half_width, _NEGLIGIBLE):
            yield f"{events[name][0]} {how_often(mine[name], theirs[name])}"


def _holds(at: RinjonasPosition, card: int, holdings: Array) -> float:
    """The chance that the card leads the trick, and nobody who is still to play can beat it."""
    view = at.view
    if view["position"] and not beating(1 << card, view["best"]):
        return 0.0
    led = view["led"] if view["position"] else card
    later = holdings[:, : SEATS - 1 - view["position"]].tolist()
    return float(
        np.mean([not any(beating(legal_cards(e, led), card) for e in row) for row in later])
    )


def _of_a_card(at: RinjonasPosition, contrast: Contrast) -> Iterator[str]:
    view, (card,), (other,) = at.view, contrast.move, contrast.other
    name, rival = at.names[card], at.names[other]
    holds, others_holds = (_holds(at, each, contrast.holdings) for each in (card, other))
    worth = view["trick_points"] + points(card)
    unbeaten = f"{name} is unbeatable about {min(holds, 0.99):.0%} of the time"
    if holds == 1 and (view["position"] == SEATS - 1 or not beating(unseen(view), card)):
        trumps = (unseen(view) & TRUMPS).bit_count() * (
            not view["position"] and bool(1 << card & TRUMPS)
        )
        drawing = f", and draws from the {counted(trumps, 'trump')} out" if trumps else ""
        keeping = f", and keeps {rival}" if others_holds == 1 and not trumps else ""
        so_far = " so far" if 0 < view["position"] < SEATS - 1 else ""
        points_in = f", with {counted(worth, 'point')}{so_far}" if view["position"] else ""
        yield f"{name} takes the trick for sure{points_in}{drawing}{keeping}"
    elif holds > others_holds + _LIKELIER:
        yield f"{unbeaten}, and {rival} {others_holds:.0%}"
    elif holds < 1 / 2 and points(card) < points(other):
        risked = f"only {counted(points(card), 'point')}" if points(card) else "no points"
        yield f"{name} puts {risked} at risk, and keeps {rival}"
    elif not holds and view["position"]:
        yield f"it leaves this trick to {WHO[at.seats.index(view['winning'])]}, and keeps {rival}"
    elif view["hand"] & same_suit(card) == 1 << card and not 1 << card & TRUMPS:
        yield f"it leaves you void in {SUIT_WORDS[name[1]]}, and keeps {rival}"
    elif holds >= _HOPELESS:
        yield f"{unbeaten}, and it keeps {rival}"
    else:
        is_top = not beating(unseen(view) & same_suit(card), card)
        risk = "loses only to a trump" if is_top else "can be beaten"
        yield f"{name} {risk}, and it keeps {rival}"


def _of_the_discards(at: RinjonasPosition, contrast: Contrast) -> Iterator[str]:
    hand, (pair,), (other,) = int(at.view["hand"]), contrast.move, contrast.other
    suits = [suit_cards(lane) & hand for lane in range(PLAIN_SUITS)]
    voids = [SUIT_WORDS[at.text(suit)[1]] for suit in suits if suit and not suit & ~pair]
    parts = [f"banks {counted(total_points(pair), 'point')}"] * bool(total_points(pair))
    parts += [f"leaves you void in {' and '.join(voids)}"] * bool(voids)
    yield f"it {', and '.join([*parts, f'keeps {at.text(other & ~pair)}'])}"


def reasons(at: RinjonasPosition, contrast: Contrast) -> list[str]:
    of_cards = _of_the_discards if at.decision == LAY_ASIDE else _of_a_card
    found = [*of_cards(at, contrast), *_stakes(at, contrast)]
    more = contrast.figures["points"].mean - contrast.others_figures["points"].mean
    if more > max(contrast.figures["points"].half_width, 1):
        found.append(f"it brings about {counted(round(more), 'point')} more in this deal")
    return found

"""Why one Gin move is better than another, in cards."""

from collections.abc import Iterator

import numpy as np

from analysis.advice.reasons import Contrast, how_often, percent
from analysis.gin.model.cards import arranged, card_names, meld_lists
from analysis.gin.model.position import GinPosition
from simcore.bits import NO_CARD
from simcore.cards import NAMES, as_set, members
from simcore.gin.melds import deadwood, deadwood_after_draw, melding_cards, unmelded
from simcore.gin.showdown import fits, spread
from simcore.gin.view import TAKE, off_the_board, points_to_close, unseen
from simcore.records import Array

_CARDS_NAMED = 5
_WORTH_SAYING, _RARELY = 0.03, 0.01
_CHANCES = {
    "hand_won": ("you win the hand", 1),
    "gin": ("you go gin", 1),
    "undercutting": ("you undercut them", 1),
    "undercut": ("you are undercut", -1),
    "their_gin": ("they go gin", -1),
}


def _listed(cards: int) -> str:
    names = card_names(cards)
    more = len(names) - _CARDS_NAMED
    return " ".join(names[:_CARDS_NAMED]) + f" and {more} more" * (more > 0)


def _draws(at: GinPosition, kept: int) -> int:
    """The unseen cards that would make a meld, or lengthen one."""
    sets, runs = spread(kept, at["pile"])
    return (melding_cards(kept & ~(sets | runs)) | fits(sets, runs)) & unseen(at.view)


def _gin_cards(at: GinPosition, kept: int) -> int:
    near = members(melding_cards(kept) & unseen(at.view))
    return as_set(card for card in near if not deadwood_after_draw(kept, card))


def _feeds(card: int, holdings: Array) -> float:
    return float(np.mean([melding_cards(hand) >> card & 1 for hand in holdings[:, 0].tolist()]))


def _often(share: float) -> str:
    if min(share, 1 - share) < _RARELY:
        return "nearly always" if round(share) else "hardly ever"
    return f"about {share:.0%} of the time"


def _outcome(contrast: Contrast) -> Iterator[str]:
    """The chance in which the move is furthest ahead, if it clearly is in any."""
    mine, theirs = contrast.figures, contrast.others_figures
    name = max(_CHANCES, key=lambda each: _CHANCES[each][1] * (mine[each].mean - theirs[each].mean))
    words, sign = _CHANCES[name]
    if sign * (mine[name].mean - theirs[name].mean) > max(mine[name].half_width, _WORTH_SAYING):
        yield f"{words} {how_often(mine[name], theirs[name])}"


def _of_a_draw(at: GinPosition, contrast: Contrast) -> Iterator[str]:
    card, hand = at["upcard"], at.hand
    if card == NO_CARD:
        return
    name, before, after = NAMES[card], deadwood(hand), deadwood_after_draw(hand, card)
    melds = meld_lists(*spread(hand | 1 << card, at["pile"]))
    meld = next((arranged([each]) for each in melds if name in each), None)
    change = f"takes your deadwood from {before} to {after}"
    if contrast.move[0]:
        yield f"{name} makes {meld}, and {change}" if meld else f"{name} {change}"
        if added := _draws(at, hand | 1 << card) & ~_draws(at, hand):
            yield f"it adds {_listed(added)} to your draws"
        return
    gain = f"cuts your deadwood by only {before - after}" if after < before else "cuts no deadwood"
    yield f"{name} {f'makes {meld}, but' if meld else 'melds with nothing, and'} {gain}"
    if draws := _draws(at, hand):
        yield f"the stock may bring {_listed(draws)}, which meld"


def _of_a_knock(at: GinPosition, contrast: Contrast) -> Iterator[str]:
    figures, left = contrast.figures, deadwood(at.kept(contrast.move))
    if left:
        yield f"with deadwood {left}, the risk of an undercut is {percent(figures['undercut'])}"
    else:
        yield f"gin cannot be undercut, and its bonus is {at.gin_bonus(contrast.move)}"
    yield from _outcome(contrast)
    if off_the_board(at.view, at.seat):
        yield "a win puts you on the board, where a shutout threatens"
    elif figures["hand_points"].mean >= (needed := points_to_close(at.view, at.seat)):
        yield f"{f'a win of {needed} or more' if needed > 1 else 'any win'} closes a column"


def _of_playing_on(at: GinPosition, contrast: Contrast) -> Iterator[str]:
    risk, outs = contrast.others_figures["undercut"], _gin_cards(at, at.kept(contrast.move))
    undercut = f"a knock now is undercut {percent(risk)} of the time"
    yield f"{_listed(outs)} would give gin" if outs else undercut
    if outs:
        yield undercut


def _of_a_discard(at: GinPosition, contrast: Contrast) -> Iterator[str]:
    kept, rival = at.kept(contrast.move), at.kept(contrast.other)
    card, other = at.card(contrast.move), at.card(contrast.other)
    draws, fed, others_fed = (
        _draws(at, kept),
        *(_feeds(e, contrast.holdings) for e in (card, other)),
    )
    saved, lower = draws & ~_draws(at, rival), deadwood(rival) - deadwood(kept)
    left = f"deadwood {deadwood(kept)}, not {deadwood(rival)}"
    feeding = f"{NAMES[card]} gives them a meld {_often(fed)}"
    if breaks_a_meld := lower > 0 and not unmelded(at.hand) >> other & 1:
        yield f"it keeps {NAMES[other]} melded, for {left}"
    if saved and not breaks_a_meld:
        yield f"it keeps {NAMES[other]}, and with it the draws {_listed(saved)}"
    if lower > 0 and not breaks_a_meld:
        yield f"it leaves {left}"
    if is_safer := others_fed - fed > _WORTH_SAYING:
        yield f"{feeding}, and {NAMES[other]} {_often(others_fed)}"
    if lower <= 0 and not saved and not is_safer:
        yield from _outcome(contrast)
    if draws and not saved:
        yield f"it keeps the draws {_listed(draws)}"
    if not is_safer:
        yield feeding


def reasons(at: GinPosition, contrast: Contrast) -> list[str]:
    if at.decision == TAKE:
        return [*_of_a_draw(at, contrast), *_outcome(contrast)]
    if at.knocks(contrast.move):
        return [*_of_a_knock(at, contrast)]
    if at.knocks(contrast.other):
        return [*_of_playing_on(at, contrast), *_outcome(contrast)]
    return [*_of_a_discard(at, contrast)]

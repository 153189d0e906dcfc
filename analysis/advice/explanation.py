"""Why the best move is better: which other move to set it against, and what to claim."""

import re
from collections.abc import Sequence
from dataclasses import replace

from analysis.advice.appraisal import Appraisal
from analysis.advice.attribution import attributed
from analysis.advice.claims import CLOSE_CALL, Claim, Contrast
from analysis.model.metric import WIN_RATE
from analysis.model.position import Move

_GOOD_NAMED, _LOSERS_NAMED = 3, 2
_JUST_CARDS = re.compile(r"[a-z ]+ ((?:[2-9TJQKA][CDHS] ?)+)")
_SAME = "to {} came out just the same, wherever the cards were tried"
_NO_CAUSE = "no single cause sets it apart from the choice to {}"
_SURE_WIN = Claim("sure_win", words="it wins the match for sure")


def natural_other(appraisal: Appraisal, ranked: Sequence[Move]) -> Move:
    """Of these measured choices, the one that a player would weigh against the best."""
    measured, best = appraisal.measured, appraisal.best
    stance, traits = measured.worlds.stance, measured.worlds.traits
    opposite = [each for each in ranked if stance(each) != stance(best)]
    apart = [each for each in ranked if (gap := measured.gap(best, each)).mean > gap.noise]
    beginners = [each for each in ranked if each == appraisal.beginners]
    if beginners and beginners[0] not in apart and traits(beginners[0]) == traits(best):
        beginners = []  # it is the same idea
    return next(iter((*opposite, *beginners, *apart, *ranked)))


def claims_against(appraisal: Appraisal, move: Move, then: Move | None = None) -> list[Claim]:
    """For the best move over a measured one. `then` is what is advised after the best."""
    measured, best, other = appraisal.measured, appraisal.best, appraisal.position.choice_of(move)
    worlds, count = measured.worlds, min(map(measured.count, (best, other)))
    lines = measured.line(best, count, then), measured.line(other, count)
    case = worlds.case(Contrast(*lines, worlds.metrics[0]))
    found = attributed(case, measured.gaps(best, other), measured.gap(best, other))
    claims = [replace(each, words=worlds.words(each)) for each in found]
    if [each.certain.get(WIN_RATE) == 1 for each in lines] == [True, False]:
        return [_SURE_WIN, *(each for each in claims if each.kind != WIN_RATE)]
    label, is_same = appraisal.position.label_choice(other), not measured.gaps(best, other).any()
    kind, words = ("same", _SAME) if is_same else ("no_cause", _NO_CAUSE)
    return claims or [Claim(kind, names={"other": [label]}, words=words.format(label))]


def _named(labels: Sequence[str], most: int) -> str:
    """By their cards alone, where those tell them apart."""
    bare = [_JUST_CARDS.fullmatch(each) for each in labels]
    names = [each[1] for each in bare if each] if all(bare) else [f'"{each}"' for each in labels]
    *first, last = [*names[:most], f"{len(names) - most} more"] if names[most + 1 :] else names
    return f"{', '.join(first)} and {last}" if first else last


def close_call(appraisal: Appraisal, ranked: Sequence[Move]) -> Claim | None:
    """What the moves that are too close to call have in common, and which moves lose."""
    worlds, label = appraisal.measured.worlds, appraisal.position.label
    good = [appraisal.best, *filter(appraisal.is_too_close, ranked)]
    losing = [each for each in ranked if appraisal.gap(each).high < 0]
    if not good[1:]:
        return None
    traits = {each: worlds.traits(each) for each in (*good, *losing)}
    common = [one for one in traits[good[0]] if all(one in traits[each] for each in good)]
    if losing:  # the trait that the nearest of them lacks says most
        common = [one for loser in losing for one in common if one not in traits[loser]]
    names = {"good": [*map(label, good)], "losing": [*map(label, losing)], "common": common[:1]}
    words = f"there is no clear winner among {_named(names['good'], _GOOD_NAMED)}"
    words += f", and each {common[0]}" if common else ""
    if losing:
        words += f"; {_named(names['losing'], _LOSERS_NAMED)} clearly lose{'s' * (not losing[1:])}"
    return Claim(CLOSE_CALL, names=names, words=words)


def explain(
    appraisal: Appraisal, ranked: Sequence[Move], other: Move, then: Move | None = None
) -> list[Claim]:
    """The whole explanation, where all these choices have been measured."""
    claims, close = claims_against(appraisal, other, then), close_call(appraisal, ranked)
    if close and claims[0].kind == "no_cause":
        return [close]
    return [*claims, close] if close and close.names["losing"] else claims

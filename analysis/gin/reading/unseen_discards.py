"""Which card a forgotten or face-down discard was, as far as the rest of the hand tells."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.gin.model.cards import known_set
from analysis.gin.reading.written_hand import WrittenHand, WrittenMove
from analysis.reading.read_position import UNKNOWN
from simcore.cards import as_set, members
from simcore.gin.melds import deadwood
from simcore.gin.rules import HAND_SIZE
from simcore.gin.stepper import GinStepper

_MOST_DEADWOOD = 100


class UnseenDiscard(NamedTuple):
    choices: int
    """The cards that it may have been."""
    doubted: int
    """The named ones among them, if they can no longer be said to be held."""
    presumed: int = 0
    """Named ones among them that advice takes to be held, but no result may rest on."""


def _needed(written: WrittenHand, seat: int, later: Sequence[WrittenMove]) -> int:
    """The cards that the seat goes on to discard or show, without drawing them first."""
    needed = written.shown_set(seat)
    for move in reversed(later):
        if move.seat == seat:
            needed = (needed | known_set([move.discard])) & ~known_set([move.card])
    return needed


def _passed_on(
    stepper: GinStepper, written: WrittenHand, later: Sequence[WrittenMove]
) -> UnseenDiscard | None:
    """If the other player takes it unnamed: a card that explains what that player does next."""
    if not later or later[0].draw != "pile":
        return None
    taker = later[0].seat
    wanted = _needed(written, taker, later[1:]) & ~known_set([later[0].discard])
    gaps = {move.draw for move in later[1:] if (move.seat, move.card) == (taker, UNKNOWN)}
    if held := wanted & int(stepper.view["legal"]) & ~stepper.stand_ins:
        return UnseenDiscard(held, held * ("pile" in gaps))
    new = members(wanted & stepper.stand_ins)
    if len(new) == 1 and not (gaps or stepper.unseen_in(taker)) and stepper.name_discard(new[0]):
        return UnseenDiscard(1 << new[0], 0)
    return None


def unseen_discard(stepper: GinStepper, written: WrittenHand, number: int) -> UnseenDiscard:
    """The seat is about to make the discard of this move."""
    move, later = written.moves[number], written.moves[number + 1 :]
    if taken := _passed_on(stepper, written, later):
        return taken
    view, unseen = stepper.view, stepper.stand_ins
    hand, legal = int(view["hand"]), int(view["legal"])
    spare = legal & ~unseen & ~_needed(written, move.seat, later)
    if not (spare or legal & unseen) and (move.seat, "pile", UNKNOWN) in [m[1:4] for m in later]:
        return UnseenDiscard(legal, legal)  # it came back through the pile
    if spare and len(written.shown[move.seat]) >= HAND_SIZE:
        # These are gone by the end, and only this seat's unseen discards can have taken them.
        unnamed = (UNKNOWN,) if written.shows_eleven else (UNKNOWN, None)
        turns = (each for each in later if each.seat == move.seat and (each.discard or each.knock))
        chances = any(each.discard in unnamed for each in turns)
        return UnseenDiscard(spare, spare if chances else 0)
    if legal & unseen:
        known = int(view["my_known"])
        return UnseenDiscard(legal & unseen, spare & ~known, spare & known)
    if move.knock and not hand & unseen:
        limit = view["knock_limit"]
        spare = as_set(card for card in members(spare) if deadwood(hand ^ 1 << card) <= limit)
    return UnseenDiscard(spare, spare if spare.bit_count() > 1 else 0)


def lays_down_eleven(stepper: GinStepper, written: WrittenHand, seat: int) -> bool:
    """Whether a knock that names no discard is an eleven-card gin. Else one lay face down."""
    table, said, hand = stepper.table, written.showdown, int(stepper.view["hand"])
    if len(written.shown[seat]) >= HAND_SIZE:
        return written.shows_eleven
    is_known = not hand & stepper.stand_ins
    if said.spread or said.layoffs or said.deadwood[seat] or (is_known and deadwood(hand)):
        return False
    rules, theirs = table["rules"], int(table["hands"][1 - seat]) & ~stepper.stand_ins
    if not is_known and rules["big_gin_bonus"] == rules["gin_bonus"]:
        return False  # and a face-down discard covers the same score
    if said.points is None:
        return is_known or said.deadwood[seat] == 0
    counted = said.points[seat] / table["multiplier"] - rules["big_gin_bonus"]
    if said.deadwood[1 - seat] is not None:
        return bool(counted == said.deadwood[1 - seat])
    if (theirs := theirs | written.shown_set(1 - seat)).bit_count() != HAND_SIZE:
        return bool(0 <= counted <= _MOST_DEADWOOD) and (is_known or said.deadwood[seat] == 0)
    return bool(counted == deadwood(theirs) or (is_known and counted > deadwood(theirs)))

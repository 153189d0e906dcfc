"""A match that nobody sees, so that no kernel has to be compiled in the middle of a move."""

from analysis.model.game import Game
from analysis.model.strategy import built_in
from analysis.practice.looking_back import luck_in
from analysis.practice.notes import Notes
from analysis.practice.sitting import Sitting
from analysis.practice.thinker import Steps, in_one_step
from analysis.practice.tutor import moves_by_label
from analysis.reading.rules import read_rules


def rehearse(game: Game) -> Steps[None]:
    """Gives the work that play need not wait for."""
    rules, opponents = read_rules(game), [built_in(game, "simple")] * (game.seats - 1)
    notes = Notes("", "", "", rules.to_dict(), [each.to_dict() for each in opponents], seed=0)
    sitting = Sitting(notes, rules, opponents)
    while not sitting.is_over:
        if sitting.turn is None:
            sitting.next_deal()
            continue
        game.board.task(sitting.turn.position)
        sitting.make(next(iter(moves_by_label(sitting.turn.position).values())))
    game.board.paper(sitting.record, sitting.seats)
    game.board.deal_outcome(sitting.record, sitting.seats)
    game.board.match_outcome(sitting.record, sitting.seats)
    return in_one_step(lambda: next(luck_in(sitting, 0)))  # as far as its kernels

"""A match that nobody sees, so that no kernel has to be compiled in the middle of a move."""

from analysis.model.game import Game
from analysis.practice.background import Steps, in_one_step
from analysis.practice.board import BOARD
from analysis.practice.deal_review import luck_in
from analysis.practice.live_match import LiveMatch
from analysis.practice.notes import Notes
from analysis.practice.tutor import moves_by_label
from analysis.reading.built_ins import built_in
from analysis.reading.rules import read_rules


def rehearse(game: Game) -> Steps[None]:
    """Gives the work that play need not wait for."""
    rules, opponents = read_rules(game), [built_in(game, "simple")] * (game.seats - 1)
    notes = Notes("", "", "", rules.to_dict(), [each.to_dict() for each in opponents], seed=0)
    live = LiveMatch(notes, rules, opponents)
    while not live.is_over:
        if live.turn is None:
            live.next_deal()
            continue
        game[BOARD].task(live.turn.position)
        live.make(next(iter(moves_by_label(live.turn.position).values())))
    game[BOARD].paper(live.record, live.seats)
    game[BOARD].deal_outcome(live.record, live.seats)
    game[BOARD].match_outcome(live.record, live.seats)
    return in_one_step(lambda: next(luck_in(live, 0)))  # as far as its kernels

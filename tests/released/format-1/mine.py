"""A user's strategies, which kept runs know by their code. Any edit stops those from resuming."""

from analysis import gin, rinjonas

KINGS = gin.card_set("KC KD KH KS")


@gin.replaces("discard", base="simple")
def tidy(view):
    best = gin.best_discards(view.hand, view.legal)
    for card in gin.each(best & KINGS):
        if not gin.holds(gin.melding_cards(view.hand ^ gin.bit(card)), card):
            return card
    return gin.random_card(view, best)


@gin.replaces("knock", base=tidy)
def wary(view, behind=gin.Parameter(40, 0, 300)):
    if gin.off_the_board(view, view.seat) or gin.points_to_close(view, view.seat) < 10:
        return True
    live = gin.count(gin.melding_cards(gin.unmelded(view.hand)) & gin.unseen(view))
    return gin.deadwood(view.hand) < 9 - live or gin.lead(view) > -behind


@rinjonas.replaces("follow", base="simple")
def thrifty(view):
    winners = rinjonas.beating(rinjonas.legal_cards(view.hand, view.led), view.best)
    if winners and rinjonas.total_points(view.trick_cards) + rinjonas.points(view.led) >= 10:
        return rinjonas.first(winners)
    return rinjonas.first(view.legal & rinjonas.BLANKS or view.legal)

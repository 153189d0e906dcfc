"""The three decisions, with the shipped weights compiled in."""

from simcore.bits import first, rest
from simcore.jit import kernel
from simcore.networks import embedded
from simcore.rinjonas.strategies.expert.card_facts import worth_a_thought
from simcore.rinjonas.strategies.expert.certainties import without_blunders
from simcore.rinjonas.strategies.expert.choice import best_card, best_pair
from simcore.rinjonas.strategies.expert.weights import WEIGHTS_FILE, read_weights
from simcore.rinjonas.view import View

_weights = embedded(read_weights(WEIGHTS_FILE))


@kernel
def lay_aside(view: View) -> int:
    return best_pair(view, _weights())


@kernel
def lead(view: View) -> int:
    return best_card(view, True, worth_a_thought(view, True), _weights())


@kernel
def follow(view: View) -> int:
    if not rest(view.legal):
        return first(view.legal)
    return best_card(view, False, without_blunders(view, worth_a_thought(view, False)), _weights())

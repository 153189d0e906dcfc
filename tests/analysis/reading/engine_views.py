"""The engine's own views at each decision of a simulated match, and how views are compared."""

import numpy as np

from analysis.gin.authoring.no_peeking import GinRedeal
from analysis.gin.game import GIN
from analysis.reading.rules import read_rules
from analysis.reading.strategies import read_players
from analysis.rinjonas.authoring.no_peeking import RinjonasRedeal
from analysis.rinjonas.game import RINJONAS
from analysis.running.seating import Seating

COURSES = {GIN: GinRedeal, RINJONAS: RinjonasRedeal}
_PRIVATE = ("rng", "memory", "settings")


def engine_steps(game, players, rules, seed, match):
    """Each deal's logged table and its steps, with their views as records."""
    seating = Seating(read_rules(game, rules), read_players(game, players))
    for logged in seating.play_logged(seed, match).log:
        course, steps = COURSES[game](seating, seed, logged, logged["deck"]), []
        while step := course.ask():
            view = step.view and np.frombuffer(step.view, course.views.dtype)[0]
            steps.append(step._replace(view=view))
            course.play(step.move)
        yield logged, steps


def fields(view):
    """A view as plain data, without what is left over from earlier deals."""
    found = {
        key: view[key].tobytes() if view[key].dtype.names else view[key].tolist()
        for key in view.dtype.names
        if key not in (*_PRIVATE, "rules")
    }
    found["rules"] = view["rules"].tolist()
    if "plays" in found:
        return found | {"plays": found["plays"][: found["played"].bit_count()]}
    drawn = found["turns"] + (found["hand"].bit_count() > 10)
    return found | {"drew": found["drew"][:drawn], "threw": found["threw"][: found["turns"]]}

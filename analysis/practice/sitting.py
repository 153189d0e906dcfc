"""The running account of a sitting: the matches played since the last long break."""

from contextlib import suppress
from datetime import datetime, timedelta

from analysis.errors import InputError
from analysis.practice.board import BOARD, Json
from analysis.practice.logbook import Logbook

_LONG_BREAK = timedelta(hours=4)


def account(logbook: Logbook, per_point: float) -> Json:
    """Of the finished matches. Evenings and cards that were seen before do not count."""
    played = [e for e in logbook.all_notes() if e.result and not (e.is_evening or e.source)]
    nets, since = [], datetime.now()
    for notes in sorted(played, key=lambda each: each.touched, reverse=True):
        with suppress(ValueError, InputError):  # damaged notes or a damaged record
            if since - (ended := datetime.fromisoformat(notes.touched)) > _LONG_BREAK:
                break
            since = ended
            nets.append(logbook.game[BOARD].net(logbook.record(notes)))
    points, stake = (sum(each[part] for each in nets) for part in range(2))
    return {"matches": len(nets), "points": points, "stake": stake, "money": stake * per_point}

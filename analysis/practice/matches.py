"""Beginning a match, taking one up again, and dealing the same cards once more."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime

from analysis.errors import InputError, quoted
from analysis.model.rules import Rules
from analysis.model.start import Start
from analysis.model.strategy import Strategy, built_in, built_in_names
from analysis.practice.board import Json, Opening
from analysis.practice.evenings import digest
from analysis.practice.logbook import Logbook
from analysis.practice.notes import Notes
from analysis.practice.sitting import Sitting
from analysis.reading.records.source import JSON
from analysis.reading.rules import read_rules
from analysis.reading.sizes import read_seed
from analysis.running.seating import Seating
from simcore.engine import IllegalMove

AGAIN = "again"
"""The folder for cards that were seen before, so that a review of the others leaves them out."""


@dataclass(frozen=True)
class Wish:
    """The match that somebody asks for."""

    rules: Rules
    opponents: Sequence[Strategy]
    """One for each other seat, in the order of play."""
    seed: int | None = None
    start: Start | None = None

    @property
    def digest(self) -> str:
        opponents = [each.to_dict() for each in self.opponents]
        return digest([self.rules.values, opponents, self.seed, self.start and self.start.stored()])


class Matches:
    def __init__(self, logbook: Logbook, wish: Wish) -> None:
        """The wish is that of the command, which the page may go on to change."""
        self._logbook, self._asked, game = logbook, wish.digest, logbook.game
        known = [*(built_in(game, name) for name in built_in_names(game)), *wish.opponents]
        self.strategies = {each.name: each for each in known}
        """Those that the page may choose from. It can name no file."""
        self.rules = {each.name: each for each in (*map(self._rules, game.presets), wish.rules)}

    def _rules(self, kept: str | Json) -> Rules:
        return read_rules(self._logbook.game, kept)

    def _strategy(self, kept: Json) -> Strategy:
        name, base = kept["name"], kept["base"]
        # A user's code runs, and trained weights are read, only where the user names them.
        found = self.strategies.get(name) or self.strategies.get(base)
        if found is None or found.to_dict().get("network") != kept.get("network"):
            raise InputError(f"to go on against {quoted(name)}, name it as the table's opponent")
        return found.changed(kept["parameters"]).renamed(name)

    def take_up(self, notes: Notes) -> Sitting:
        rules, opponents = self._rules(notes.rules), list(map(self._strategy, notes.opponents))
        self.rules.setdefault(rules.name, rules)
        for each in opponents:
            self.strategies.setdefault(each.name, each)
        try:
            return Sitting(notes, rules, opponents)
        except IllegalMove:
            raise InputError(f"the notes on {quoted(notes.file)} are damaged") from None

    def unfinished(self, any_will_do: bool) -> Notes | None:
        """The match last played at a table with these options, or with any, unless it is over."""
        fitting = (
            each
            for each in self._logbook.all_notes()
            if not (each.is_evening or (each.source and each.result))
            and (any_will_do or each.asked == self._asked)
        )
        last = max(fitting, key=lambda each: each.touched, default=None)
        return None if last is None or last.result else last

    def _begin(self, opening: Opening, folder: str = "", **facts: object) -> Sitting:
        now = datetime.now()
        name = self._logbook.new_name(now)
        known: Json = {"file": f"{folder}/{name}{JSON}".lstrip("/"), **facts}
        return self.take_up(Notes(name, begun=now.isoformat(), opening=asdict(opening), **known))

    def begin(self, wish: Wish, player: str) -> Sitting:
        seed, opening = read_seed(wish.seed), Opening()
        if wish.start:
            # The opponents tell where the hidden cards lie; who plays on from there is no matter.
            anybody = (built_in(wish.rules.game, "simple"),) * wish.rules.game.seats
            past = (wish.opponents[0], *wish.opponents)
            seating = Seating(wish.rules, anybody, start=wish.start, past=past)
            opening = self._logbook.game.board.opening(wish.start, seating, seed)
        opponents = [each.to_dict() for each in wish.opponents]
        facts: Json = {"rules": wish.rules.to_dict(), "opponents": opponents, "asked": self._asked}
        return self._begin(opening, player=player, seed=seed, **facts)

    def again(self, sitting: Sitting, deal: int | None) -> Sitting:
        """One deal at the score that it had, or the whole match."""
        old = sitting.notes
        return self._begin(
            sitting.opening if deal is None else sitting.opening_of(deal),
            AGAIN,
            source=old.source if old.one_deal else old.name,
            one_deal=old.one_deal or deal is not None,
            **{key: getattr(old, key) for key in ("rules", "opponents", "player", "seed", "asked")},
        )

"""Beginning a match, taking one up again, and dealing the same cards once more."""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from itertools import chain
from pathlib import Path

from analysis.errors import CardlabError, InputError, quoted
from analysis.model.rules import Rules
from analysis.model.start import Start
from analysis.model.strategy import Strategy
from analysis.practice.board import BOARD, Json, Opening
from analysis.practice.levels import by_level
from analysis.practice.live_match import UNNAMED, LiveMatch, opening_at
from analysis.practice.logbook import Logbook, digest
from analysis.practice.notes import Notes
from analysis.reading.built_ins import built_in, built_in_names
from analysis.reading.read_position import ME
from analysis.reading.records.read_record import read_record
from analysis.reading.records.source import JSON
from analysis.reading.rules import read_rules
from analysis.reading.sizes import MAX_SEED
from analysis.running.seating import Seating
from simcore.engine import IllegalMove

_DAMAGE = (IllegalMove, AssertionError, LookupError, TypeError, ValueError)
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
        # Stored notes hold this, so a parameter that all strategies gained counts only once set.
        opponents = [
            each.to_dict()
            | {"parameters": {k: v for k, v in each.values.items() if v or k in each.habits}}
            for each in self.opponents
        ]
        return digest([self.rules.values, opponents, self.seed, self.start and self.start.stored()])


class Matches:
    def __init__(self, logbook: Logbook, wish: Wish, club: Sequence[Strategy]) -> None:
        """The wish is that of the command, which the page may go on to change."""
        self._logbook, self._asked, game = logbook, wish.digest, logbook.game
        self._groups = {
            "By level, the weakest first": by_level(game),
            "Built in, the hardest last": [built_in(game, name) for name in built_in_names(game)],
            "Your club": club,
        }
        known = [*chain(*self._groups.values()), *wish.opponents]
        self.strategies = {each.name: each for each in known}
        """Those that the page may choose from. It can name no file."""
        self.rules = {each.name: each for each in (*map(self._rules, game.presets), wish.rules)}

    def by_group(self) -> dict[str, dict[str, str]]:
        """What each of the strategies is like."""
        groups = {each.name: title for title, own in self._groups.items() for each in own}
        found = defaultdict[str, dict[str, str]](dict)
        for name, each in self.strategies.items():
            found[groups.get(name, "Others")][name] = each.about
        return found

    def _rules(self, kept: str | Json) -> Rules:
        return read_rules(self._logbook.game, kept)

    def _strategy(self, kept: Json) -> Strategy:
        name, base = kept["name"], kept["base"]
        # A user's code runs, and trained weights are read, only where the user names them.
        found = self.strategies.get(name) or self.strategies.get(base)
        if found is None or found.to_dict().get("network") != kept.get("network"):
            raise InputError(f"to go on against {quoted(name)}, name it as the table's opponent")
        return found.changed(kept["parameters"]).renamed(name)

    def take_up(self, notes: Notes) -> LiveMatch:
        try:
            return self._live(notes)
        except _DAMAGE as error:
            if isinstance(error, CardlabError):
                raise
        return self._retraced(self._logbook.folder / notes.file)

    def _retraced(self, path: Path) -> LiveMatch:
        """From its record alone. The opponents' moves follow from the seed and the player's."""
        record = read_record(self._logbook.game, path)
        with suppress(*_DAMAGE):
            data, file = record.data, path.relative_to(self._logbook.folder).as_posix()
            begun = datetime.fromtimestamp(path.stat().st_mtime).isoformat()
            notes = Notes(path.stem, file, begun, data["rules"], data["strategies"][1:])
            own = record.players[ME]
            notes.player, notes.seed = "" if own == UNNAMED else own, data["seed"]
            notes.opening = {} if "match" in data else asdict(opening_at(record.rules, data))
            live = self._live(notes)
            live.follow(record)
            if read_record(record.rules.game, live.record.data).deals == record.deals:
                wishes = (Wish(live.rules, live.opponents, s) for s in (None, notes.seed))
                notes.asked = self._asked * (self._asked in (each.digest for each in wishes))
                notes.touched = begun
                notes.result = live.outcomes()[-1].title if live.is_over else ""
                self._logbook.save(notes)
                return live
        raise InputError(f"the notes on {quoted(path.name)} are damaged")

    def mend(self) -> None:
        """A record that cannot be played on from is gone over like one of an evening."""
        for path in self._logbook.damaged():
            with suppress(InputError):
                self._retraced(path)

    def _live(self, notes: Notes) -> LiveMatch:
        rules, opponents = self._rules(notes.rules), list(map(self._strategy, notes.opponents))
        self.rules.setdefault(rules.name, rules)
        for each in opponents:
            self.strategies.setdefault(each.name, each)
        return LiveMatch(notes, rules, opponents)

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

    def _begin(self, opening: Opening, folder: str = "", **facts: object) -> LiveMatch:
        now = datetime.now()
        name = self._logbook.new_name(now)
        known: Json = {"file": f"{folder}/{name}{JSON}".lstrip("/"), **facts}
        return self._live(Notes(name, begun=now.isoformat(), opening=asdict(opening), **known))

    def begin(self, wish: Wish, player: str) -> LiveMatch:
        # The page is told the seed's hash, so there are too many seeds to try them all.
        seed, opening = secrets.randbelow(MAX_SEED) if wish.seed is None else wish.seed, Opening()
        if wish.start:
            # The opponents tell where the hidden cards lie; who plays on from there is no matter.
            anybody = (built_in(wish.rules.game, "simple"),) * wish.rules.game.seats
            past = (wish.opponents[0], *wish.opponents)
            seating = Seating(wish.rules, anybody, start=wish.start, past=past)
            begun = wish.rules.game[BOARD].recorded(wish.start, seating.play_deals(seed, 0, 1)[0])
            opening = opening_at(wish.rules, begun)
        opponents = [each.to_dict() for each in wish.opponents]
        facts: Json = {"rules": wish.rules.to_dict(), "opponents": opponents, "asked": self._asked}
        return self._begin(opening, player=player, seed=seed, **facts)

    def again(self, live: LiveMatch, deal: int | None) -> LiveMatch:
        """One deal at the score that it had, or the whole match."""
        old = live.notes
        return self._begin(
            live.opening if deal is None else live.opening_of(deal),
            AGAIN,
            source=old.source if old.one_deal else old.name,
            one_deal=old.one_deal or deal is not None,
            **{key: getattr(old, key) for key in ("rules", "opponents", "player", "seed", "asked")},
        )

"""The table as the page sees it: a message goes in, and a reply comes out.

A message that changes the match names the state that it was sent from, as `at`. So a double click,
or a tab that has fallen behind, changes nothing.
"""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from analysis.advice.worlds import ADVICE
from analysis.errors import CardlabError, InputError, unknown
from analysis.model.settings import describe_range
from analysis.model.strategy import Strategy
from analysis.practice.background import Background, Busy, Job, Steps, in_one_step
from analysis.practice.board import BOARD, Json
from analysis.practice.drills_and_progress import DrillsAndProgress
from analysis.practice.live_match import LiveMatch
from analysis.practice.logbook import Logbook
from analysis.practice.matches import Matches, Wish
from analysis.practice.preferences import Preferences
from analysis.practice.rules_in_words import changed_in_a_form, rules_in_words
from analysis.practice.sitting import account
from analysis.practice.tutor import Tutor
from analysis.practice.tutored_match import Stale, TutoredMatch
from analysis.practice.warm_up import rehearse
from analysis.reading.records.record_field import Field
from analysis.reading.records.source import read_json, require_plain
from analysis.reading.sizes import MAX_SIZE, read_seed

LONGEST_MESSAGE = 16_000  # bytes
TOO_LONG = f"the message is longer than the limit of {LONGEST_MESSAGE:,} bytes"
Chosen = TypeVar("Chosen")


class Action(NamedTuple):
    run: Callable[[Field], Json]
    needs: tuple[str, ...] = ()
    may_have: tuple[str, ...] = ()


def _mapping(part: Field) -> Mapping[str, object]:
    if part.given and not isinstance(part.value, Mapping):
        raise part.refusal("expected an object")
    return part.value or {}


def _one_of(part: Field, what: str, choices: Mapping[str, Chosen]) -> Chosen:
    if part.text() not in choices:
        raise unknown(what, part.value, choices)
    return choices[part.text()]


class PracticeTable:
    def __init__(
        self,
        logbook: Logbook,
        wish: Wish,
        is_open: bool,
        preferences: Preferences,
        club: Sequence[Strategy] = (),
    ) -> None:
        """With a wish that `is_open`, any unfinished match will do."""
        self.game, self._logbook = logbook.game, logbook
        self._preferences, self._matches = preferences, Matches(logbook, wish, club)
        self._background, self._lock = Background(), threading.Lock()
        self._tutor = Tutor(self._background, logbook)
        self._drills = DrillsAndProgress(logbook, self._tutor, self._background)
        self._tutored: TutoredMatch | None = None
        self._asked_rules = wish.rules.name
        self._coming: Job[LiveMatch] | None = self._background.first(self._set_up(wish, is_open))
        self._actions = {
            "look": Action(lambda _: self._state()),
            "move": Action(self._move, ("at", "move")),
            "keep": Action(partial(self._then_state, TutoredMatch.keep), ("at",)),
            "take_back": Action(partial(self._then_state, TutoredMatch.take_back), ("at",)),
            "next": Action(partial(self._then_state, TutoredMatch.next_deal), ("at",)),
            "hint": Action(lambda message: self._at(message).hint(), ("at",)),
            "review": Action(self._review, ("at",), ("deal",)),
            "steps": Action(self._steps, ("at", "deal")),
            "offer": Action(lambda _: self._offer()),
            "new": Action(self._new, ("at", "against", "rules"), ("changes", "seed")),
            "open": Action(self._open, ("at", "match")),
            "again": Action(self._again, ("at",), ("deal",)),
            "rules": Action(self._rules, (), ("of_puzzle",)),
            "account": Action(lambda _: account(logbook, preferences.values["per_point"])),
            "forget": Action(self._forget, ("match",)),
            "prefer": Action(self._prefer, ("changes",)),
            "progress": Action(self._progress),
            "drill": Action(self._drill, (), ("after", "kind")),
            "solve": Action(self._solve, ("at", "move")),
        }

    def answer(self, text: str) -> Json:
        """The reply has `done`, or `busy` with words to show meanwhile, or an `error`."""
        try:
            if len(text) > LONGEST_MESSAGE:
                raise InputError(TOO_LONG)
            message = Field(read_json(text))
            require_plain(message.value)
            action = _one_of(message["do"], "action", self._actions)
            message.require_keys(("do", *action.needs), action.may_have)
            with self._lock, self._logbook.locked():
                return {"done": action.run(message)}
        except Busy as busy:
            return {"busy": str(busy)}
        except CardlabError as error:
            return {"error": str(error), "is_stale": isinstance(error, Stale)}

    def is_set(self) -> bool:
        """Whether the first match has begun. Raises whatever keeps it from that."""
        with self._lock:
            if self._tutored is None and self._coming and self._coming.is_done:
                with self._logbook.locked():
                    self._current()
            return self._tutored is not None

    # The match on the table

    def _set_up(self, wish: Wish, is_open: bool) -> Steps[LiveMatch]:
        self._warming_up = rehearse(self.game)
        yield
        self._matches.mend()
        self._drills.begin_judging()
        if notes := self._matches.unfinished(any_will_do=is_open):
            with suppress(InputError):  # its opponent is not here
                return self._matches.take_up(notes)
        return self._matches.begin(wish, self._preferences.values["name"])

    def _seat(self, live: LiveMatch) -> TutoredMatch:
        saved = self._logbook.notes(live.notes.name)
        if saved and saved.version != live.notes.version:  # another table played on meanwhile
            live = self._matches.take_up(saved)
        old, tutored = (
            self._tutored,
            TutoredMatch(live, self._logbook, self._tutor, self._background),
        )
        if old:
            old.leave()
            if not old.notes.version and old.notes.name != live.notes.name and old.is_as_saved:
                self._logbook.forget(old.notes)  # nothing was played
        else:
            self._background.later(self._warming_up)  # after the tutor's first look
        return tutored

    def _current(self) -> TutoredMatch:
        if coming := self._coming:
            try:
                self._tutored = self._seat(coming.result("Setting the table…"))
            finally:
                if coming.is_done and self._tutored:
                    self._coming = None
        assert self._tutored
        if not self._tutored.is_as_saved and (
            saved := self._logbook.notes(self._tutored.notes.name)
        ):
            self._tutored = self._seat(self._matches.take_up(saved))
        return self._tutored

    def _at(self, message: Field) -> TutoredMatch:
        tutored = self._current()
        if message["at"].text() != tutored.stamp:
            raise Stale
        return tutored

    def _state(self) -> Json:
        return self._current().state() | {"preferences": self._preferences.values}

    def _then_state(self, change: Callable[[TutoredMatch], None], message: Field) -> Json:
        change(self._at(message))
        return self._state()

    def _move(self, message: Field) -> Json:
        liked = self._preferences.values
        self._at(message).move(message["move"].text(), liked["limit"] if liked["tutor"] else None)
        return self._state()

    def _deal(self, message: Field) -> int | None:
        return message["deal"].number(0, MAX_SIZE) if message["deal"].given else None

    def _review(self, message: Field) -> Json:
        return self._at(message).review(self._deal(message))

    def _steps(self, message: Field) -> Json:
        return {"steps": self._at(message).steps(message["deal"].number(0, MAX_SIZE))}

    def _rules(self, message: Field) -> Json:
        rules = (message["of_puzzle"].value and self._drills.rules) or self._current().live.rules
        brief = self.game[BOARD].rules_in_brief(rules)
        return rules_in_words(rules) | {"brief": brief, "fields": rules.rows}

    def _prefer(self, message: Field) -> Json:
        self._preferences.change(_mapping(message["changes"]))
        return self._preferences.values

    # Other matches. Each takes time to set up, so the page looks afterwards.

    def _bring(self, find: Callable[[], LiveMatch]) -> Json:
        self._coming = self._background.first(in_one_step(find))
        return {}

    def _offer(self) -> Json:
        current = self._current().live.rules.name  # whose opponents are on offer too
        return {
            "strategies": self._matches.by_group(),
            "rules": {
                name: rules_in_words(each) | {"values": each.values}
                for name, each in self._matches.rules.items()
                if name in (*self.game.presets, self._asked_rules, current)
            },
            "fields": {
                key: {"help": each.help, "choices": each.choices, "range": describe_range(each)}
                for key, each in self.game.rule_fields.items()
            },
        }

    def _new(self, message: Field) -> Json:
        matches, seats = self._matches, message["against"].items(self.game.seats - 1)
        opponents = [_one_of(each, "strategy", matches.strategies) for each in seats]
        rules = _one_of(message["rules"], "rules", matches.rules)
        seed = read_seed(message["seed"].value) if message["seed"].given else None
        wish = Wish(changed_in_a_form(rules, _mapping(message["changes"])), opponents, seed)
        self._at(message)
        return self._bring(partial(self._matches.begin, wish, self._preferences.values["name"]))

    def _open(self, message: Field) -> Json:
        played = {each.name: each for each in self._logbook.all_notes() if not each.is_evening}
        notes = _one_of(message["match"], "match", played)
        self._at(message)
        return self._bring(partial(self._matches.take_up, notes))

    def _again(self, message: Field) -> Json:
        live, deal = self._at(message).live, self._deal(message)
        if not (live.is_over if deal is None else deal < len(live.finished)):
            raise InputError("that is still being played, so it cannot be played again yet")
        return self._bring(partial(self._matches.again, live, deal))

    # Drills and progress

    def _progress(self, _: Field) -> Json:
        return self._drills.progress(self._preferences.values["name"])

    def _forget(self, message: Field) -> Json:
        """Only the table's copy of an evening goes."""
        evenings = {each.name: each for each in self._logbook.all_notes() if each.is_evening}
        self._logbook.forget(_one_of(message["match"], "evening", evenings))
        return {}

    def _drill(self, message: Field) -> Json:
        kinds = {kind: kind for kind in self.game[ADVICE].KINDS}
        kind = _one_of(message["kind"], "kind", kinds) if message["kind"].given else None
        rules, name = self._current().live.rules, self._preferences.values["name"]
        return self._drills.puzzle(message["after"].value, kind, rules, name)

    def _solve(self, message: Field) -> Json:
        return self._drills.solve(message["at"].text(), message["move"].text())

"""The result of `review`."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analysis.advice.claims import labelled
from analysis.advice.judge import Judge
from analysis.advice.losses import Account, Entry, Losses
from analysis.advice.opponents import describe_shares
from analysis.blocks import Block, Grid, Heading, Lines, Verbatim, counted
from analysis.model.strategy import MASTER
from analysis.output import plots
from analysis.output.first_person import retold, says
from analysis.output.plots import Axes
from analysis.output.result import Result
from analysis.reading.records.referee import REFEREE

_MISTAKES_SHOWN, _CANDIDATES_NAMED = 8, 3
_NUMBERED = re.compile(r"(\d+)\. ")


@dataclass(frozen=True, repr=False)
class Review(Result):
    """Each player's loss per decision, and the mistakes. `frame` has every decision."""

    _losses: Losses
    _judge: Judge
    _worlds: int
    _detail: bool

    _has_cards = True

    @property
    def players(self) -> tuple[str, ...]:
        if self._losses.of_many:
            return tuple(each.player for each in self._losses.accounts)
        return tuple(self._losses.reviewed[0].record.players)

    @property
    def seed(self) -> int:
        return self._judge.seed

    @property
    def verdict(self) -> str:
        if not (candidates := self._losses.candidates):
            return "No move was clearly a mistake."
        worst = candidates[0]
        if len(candidates) == 1:
            cost = self._losses.metric.amount(worst.judged.estimate)
            better = f"to {worst.judged.better} was better by {cost}"
            return f"The worst move was {self._whose(worst)}: {better}."
        named = list(map(self._whose, candidates))
        more = len(named) - _CANDIDATES_NAMED
        listed = "; ".join(named[:_CANDIDATES_NAMED]) + f"; and {more} more" * (more > 0)
        return f"The costliest moves are too close to order: {listed}."

    def to_dict(self) -> dict[str, Any]:
        losses = self._losses
        everyone = Account("", losses.entries)
        return {
            **self._judge.to_dict(everyone.styles),
            "worlds": self._worlds,
            "records": [each.label for each in losses.reviewed],
            "players": list(map(self._player, losses.accounts)),
            "worst": list(map(self._with_claims, losses.mistakes)),
            "too_close_to_order": len(losses.candidates) > 1,
            "decisions": list(map(self._with_claims, losses.entries)),
            "verdict": self.verdict,
        }

    def plot(self, ax: Axes | None = None) -> Axes:
        """Each player's loss per decision."""
        judge, accounts = self._judge, self._losses.accounts
        note = f"Judged by {judge.rollouts.name} against {judge.opponents.name}"
        note += f"; {judge.rules.name} rules, seed {self.seed}."
        ax = plots.canvas(ax, "Loss per decision", note, len(accounts))
        names = [self._name(each.entries[0]) for each in accounts]
        losses = [each.loss_per_decision for each in accounts]
        return plots.intervals(ax, names, losses, judge.metric.scale_of("loss")) if names else ax

    def _place(self, entry: Entry) -> str:
        place = f"{self._judge.game.deal} {entry.judged.deal} at move {entry.judged.number}"
        return f"{place} of {Path(entry.source).name}" if self._losses.of_many else place

    def _name(self, entry: Entry) -> str:
        is_plain = self._losses.of_many or self.players.count(entry.player) == 1
        return Verbatim(entry.player if is_plain else f"{entry.player} (seat {entry.judged.seat})")

    def _whose(self, entry: Entry) -> str:
        return f"by {self._name(entry)}, to {entry.judged.played}, in {self._place(entry)}"

    def _mistakes_of(self, account: Account) -> int:
        own = set(map(id, account.entries))
        return sum(id(each) in own for each in self._losses.mistakes)

    def _figures(self, account: Account) -> dict[str, Any]:
        return {
            "decisions": len(account.entries),
            "mistakes": self._mistakes_of(account),
            "loss_per_decision": account.loss_per_decision.to_dict(),
            "loss": account.loss.to_dict(),
        }

    def _player(self, account: Account) -> dict[str, Any]:
        return {
            "seat": None if self._losses.of_many else account.entries[0].judged.seat,
            "player": account.player,
            **self._figures(account),
            "grade": (grade := account.grade(self._judge)).words,
            "behind_master": grade.behind_master.to_dict(),
            "yardsticks": {name: each.to_dict() for name, each in account.yardsticks.items()},
            "kinds": {kind: self._figures(each) for kind, each in account.by_kind().items()},
            "styles": account.styles,
        }

    def _row(self, entry: Entry) -> dict[str, Any]:
        judged = entry.judged
        return {
            self._judge.game.deal: judged.deal,
            "move": judged.number,
            "seat": judged.seat,
            "player": entry.player,
            "played": judged.played,
            "better": judged.better,
            **judged.estimate.flat("loss"),
            "kind": judged.kind,
            "held": judged.held,
            "why": "; ".join(judged.why),
            "record": entry.source,
        }

    def _with_claims(self, entry: Entry) -> dict[str, Any]:
        return self._row(entry) | {"claims": [each.to_dict() for each in entry.judged.claims]}

    def _rows(self) -> list[dict[str, Any]]:
        return list(map(self._row, self._losses.entries))

    def _summary(self) -> Iterator[Block]:
        metric, accounts = self._losses.metric, self._losses.accounts
        names = [self._name(each.entries[0]) for each in accounts]
        columns = (
            names,
            [each.grade(self._judge).words for each in accounts],
            metric.column([each.loss_per_decision for each in accounts]),
            [len(each.entries) for each in accounts],
            list(map(self._mistakes_of, accounts)),
        )
        header = ("player", "grade", "loss per decision", "decisions", "mistakes")
        yield Grid(header, list(zip(*columns, strict=True)), "llr")
        yield Verbatim(self.verdict)
        unit, game = metric.unit.removeprefix("in "), self._judge.game.name
        yield Lines(
            [
                f"Losses are in {unit}. A grade compares them with what {MASTER} would lose.",
                f"For the share of luck: cardlab {game} luck FILE",
            ]
        )

    def _yardsticks(self) -> Grid:
        rows = [
            (self._name(own.entries[0]), name, *self._losses.metric.column([loss]))
            for own in self._losses.accounts
            for name, loss in own.yardsticks.items()
        ]
        return Grid(("in the place of", "this strategy", "would lose per decision"), rows, "llr")

    def _kinds(self) -> Grid:
        metric = self._losses.metric
        parts = [pair for each in self._losses.accounts for pair in each.by_kind().items()]
        columns = (
            [self._name(part.entries[0]) for _, part in parts],
            [kind for kind, _ in parts],
            [len(part.entries) for _, part in parts],
            [self._mistakes_of(part) for _, part in parts],
            metric.column([part.loss_per_decision for _, part in parts]),
            metric.column([part.loss for _, part in parts]),
        )
        header = ("player", "kind", "decisions", "mistakes", "loss each", "in all")
        return Grid(header, list(zip(*columns, strict=True)), "llr")

    def _mistake(self, rank: int, entry: Entry) -> Lines:
        judged, cost = entry.judged, self._losses.metric.amount(entry.judged.estimate)
        return Lines(
            [
                Verbatim(f"{rank}. {self._name(entry)}, in {self._place(entry)}: {cost}"),
                f"   Held:   {judged.held}",
                f"   Played: {judged.played}",
                f"   Better: {judged.better}",
                *(f"   {word + ':':<7} {text}." for word, text in labelled(judged.claims)),
            ]
        )

    def _remark(self, entry: Entry, clear: Collection[int]) -> str:
        judged = entry.judged
        if id(entry) not in clear:
            return ""
        (cost,) = self._losses.metric.column([judged.estimate])
        why = f": {judged.why[0]}" if judged.why else ""
        return f"Costs {cost}. Better to {judged.better}{why}."

    def _annotated(self) -> Iterator[Block]:
        game, clear = self._judge.game, set(map(id, self._losses.mistakes))
        at = defaultdict[tuple[str, int, int], list[Entry]](list)
        for each in self._losses.entries:
            at[each.source, each.judged.deal, each.judged.number].append(each)
        for label, record, _ in self._losses.reviewed:
            for number, deal in enumerate(record.deals):
                dealing = says(record.players[deal["dealer"]], " deals")
                title = f"{game.deal.capitalize()} {number}: {dealing}"
                yield Heading(Verbatim(f"{Path(label).name}. " * self._losses.of_many + title))
                rows = []
                for line in game[REFEREE].TEXT.tell(deal, record.players):
                    found = _NUMBERED.match(line)
                    own = at[label, number, int(found[1])] if found else []
                    held = [each.judged.held for each in own if each.judged.kind != "showdown"]
                    remarks = " ".join(self._remark(each, clear) for each in own).strip()
                    told = retold(line.replace("  # ", ": "), record.players)
                    rows.append((told, "".join(held[-1:]), remarks))
                yield Grid(("move", "holding", "mistake"), rows)

    def _blocks(self) -> Iterator[Block]:
        return self._told(self._detail)

    def _told(self, in_full: bool) -> Iterator[Block]:
        judge, losses = self._judge, self._losses
        of = f" of {counted(len(losses.reviewed), 'record')}" * losses.of_many
        yield Heading(f"{judge.game}: review{of}")
        yield from self._summary()
        if losses.of_many or in_full:
            yield Heading("By kind of decision, the costliest first")
            yield self._kinds()
        shown = losses.mistakes if in_full else losses.mistakes[:_MISTAKES_SHOWN]
        if shown:
            yield Heading("The mistakes, the costliest first")
            yield from (self._mistake(*each) for each in enumerate(shown, 1))
        if more := len(losses.mistakes) - len(shown):
            yield f"--detail shows {more} more, and the whole game; so does --report FILE.html."
        if in_full:
            yield self._yardsticks()
            yield from self._annotated()
        yield Heading("How this was judged")
        guesses = [
            Verbatim(
                says(self._name(each.entries[0]), " was taken to face players like ")
                + f"{describe_shares(each.styles)}."
            )
            for each in losses.accounts
            if each.styles
        ]
        yield from [Lines(guesses)] if guesses else []
        yield (
            f"A loss is the gap to the move that looked best, on {self._worlds:,} or more guesses "
            "at the hidden cards; small mistakes can go unnoticed. Only what the player could know "
            f"was used. {judge.describe()}"
        )

    def _page_blocks(self) -> Iterator[Block]:
        return self._told(in_full=True)

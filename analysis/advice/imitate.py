"""`imitate`: a strategy fitted to one player's recorded matches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from analysis.advice.habit_fit import Walk, best_walk
from analysis.advice.imitate_result import Difference, Foresight, Imitation
from analysis.advice.judge import read_judge
from analysis.advice.population import population
from analysis.advice.recorded_decisions import UNSEEN, Decision, Decisions, decisions_at
from analysis.advice.watched_play import WATCHED, WatchedDeal, WatchedPlay
from analysis.errors import InputError, quoted, unknown
from analysis.experiments.strategy_file import base_for, strategy_text
from analysis.model.estimate import NO_GAP
from analysis.model.game import Game
from analysis.model.record import Record
from analysis.model.strategy import Strategy
from analysis.output.files import PathLike, drafting, require_writable
from analysis.reading.built_ins import built_in
from analysis.reading.record_files import RecordsLike, read_records
from analysis.reading.records.recorded_positions import played_moves, referee_of, seats_of
from analysis.reading.rules import RulesLike
from analysis.reading.sizes import Size, read_seed, read_workers
from analysis.running.compiling import compiling
from analysis.running.runner import Runner
from simcore.records import Array

_MOST_DECISIONS = 20_000
_FOLDS, _ENOUGH_TO_TEST, _FEWEST_OCCASIONS = 4, 1_000, 10
_CLEARLY = 1.5  # standard errors
_SLIPS = np.arange(0, 1.005, 0.01).round(2)

Seats = Sequence[tuple[Record, int]]


def _seats(records: Sequence[tuple[str, Record]], player: int | str | None) -> Seats:
    names = dict.fromkeys(name for _, each in records for name in each.players)
    if player is None:
        raise InputError(
            f"name the player to imitate, with --player: {', '.join(map(quoted, names))}"
        )
    many = len(records) > 1
    if found := [(each, seat) for _, each in records for seat in seats_of(each, player, many)]:
        return found
    raise unknown("player", player, names)


def _watched(seats: Seats) -> tuple[list[WatchedDeal], int]:
    """From the last record backwards, until they are enough. With how many that took."""
    deals, matches = list[WatchedDeal](), 0
    while matches < len(seats) and sum(len(each.made) for each in deals) < _MOST_DECISIONS:
        matches += 1
        record, seat = seats[-matches]
        referee, made = referee_of(record), defaultdict[int, list[Decision]](list)
        for place, stop in referee.stops():
            if referee.stepper.seat == seat and not stop.pending:
                number = len(deals) + len(made) - (place in made)
                made[place] += decisions_at(referee.stepper, stop, number)
        deals += [WatchedDeal(record.deals[place], own) for place, own in made.items()]
    return deals, matches


def _by_their_looks(seats: Seats) -> Strategy:
    """With no cards to go by: the player of the population that the opponents took them for."""
    (players, before), fits = population(seats[0][0].rules.game), 0
    for record, seat in seats:
        judge = read_judge(record.rules, seed=0)
        last = {(each.position.seat, each.deal): each.position for each in played_moves(record)}
        for (other, number), position in last.items():
            if other != seat and "points" in (deal := record.deals[number]):
                seen = judge.opponents.weighed(judge.worlds(position), judge.rollouts, deal)
                assert seen.chances is not None
                fits += np.log(seen.chances[(seat - other - 1) % judge.game.seats] / before)
    return players[int(np.argmax(np.log(before) + fits))]


def _scored(made: Decisions) -> Array:
    """The decisions on which a forecast can be right or wrong."""
    return made.known & (made.options > 1) & (made.answers != UNSEEN)


def _foresight(play: WatchedPlay, folds: Sequence[tuple[Array, Walk]]) -> Foresight | None:
    made, game = play.decisions, play.decisions.rules.game
    tested = _scored(made) & np.any([held for held, _ in folds], axis=0) if folds else None
    if tested is None or len(np.unique(made.deals[tested])) < 2:
        return None
    own = np.select([held for held, _ in folds], [made.answers_of(w.strategy) for _, w in folds])
    misses = {
        name: made.answers_of(built_in(game, name)) != made.answers for name in game.strategies
    }
    rival = min(misses, key=lambda name: misses[name][tested].sum())
    return Foresight.of(
        made.deals[tested], (own != made.answers)[tested], rival, misses[rival][tested]
    )


def _with_slips(fitted: Strategy, made: Decisions, missed: float) -> Strategy:
    """So many that it is no longer clearly more like the strongest than the player is.

    The other misses are habits that it lacks. Slipping for those would make it too weak.
    """
    strongest, scored = made.answers_of(built_in(fitted.game, fitted.game.strongest)), _scored(made)
    own = (made.answers == strongest)[scored]

    def is_clearly_stronger(slips: float) -> bool:
        lead = (made.answers_of(fitted.changed({"slips": slips})) == strongest)[scored] * 1 - own
        return bool(lead.sum() > _CLEARLY * np.sqrt(lead @ lead))

    slips = next(float(each) for each in _SLIPS if each >= missed or not is_clearly_stronger(each))
    shares = {"slips": slips, "misfit": round(max(missed - slips, 0), 2)}
    return fitted.changed({key: each for key, each in shares.items() if key in fitted.parameters})


def _differences(play: WatchedPlay) -> Iterator[Difference]:
    made = play.decisions
    strongest = made.answers_of(built_in(made.rules.game, made.rules.game.strongest))
    for habit in play.HABITS:
        places = np.flatnonzero((made.kinds == habit.kind) & (strongest != UNSEEN))
        shown = [
            (made.deals[at], made.known[at], own, habit.shown(made.views[at], int(strongest[at])))
            for at in places[made.answers[places] != UNSEEN]
            if (own := habit.shown(made.views[at], int(made.answers[at]))) is not None
        ]
        if len(shown) >= _FEWEST_OCCASIONS and len({row[0] for row in shown}) > 1:
            yield Difference.of(habit.words, np.array(shown, np.int64), len(play.HABITS))


def _fitted(
    play: WatchedPlay, seed: int, runner: Runner
) -> tuple[Strategy, Foresight | None, WatchedPlay]:
    """On all the deals, and again with some held out to test it on. With its guess at the cards."""
    made, game = play.decisions, play.decisions.rules.game
    bases = [
        built_in(game, name) for name in (*game.strategies, *game.imitators) if name != "random"
    ]
    held_out, tested = [np.zeros_like(made.known)], 0
    for fold in range(_FOLDS if len(np.unique(made.deals)) >= _FOLDS else 0):
        if tested < _ENOUGH_TO_TEST:
            held_out.append(made.deals % _FOLDS == fold)
            tested += (held_out[-1] & _scored(made)).sum()
    compiling(lambda: [made.answers_of(each.changed({"slips": 1})) for each in bases])
    runner.progress.advance(_FOLDS + 1 - len(held_out))
    whole, *others = runner.each(lambda held: best_walk(bases, play, ~held, seed), held_out)
    found = _foresight(whole.play, list(zip(held_out[1:], others, strict=True)))
    strategy, made = whole.strategy, whole.play.decisions
    # With cards guessed, the test sees only last discards, so it cannot speak against the rest.
    if found and found.gain.mean < 0 and made.known.all():
        strategy = built_in(game, found.built_in)
        found = found._replace(missed=found.built_in_missed, gain=NO_GAP)
    misses = (made.answers_of(strategy) != made.answers)[_scored(made)]
    missed = found.missed.mean if found else misses.sum() / max(len(misses), 1)
    return _with_slips(strategy, made, float(missed)), found, whole.play


def imitate(
    game: Game,
    /,
    *records: RecordsLike,
    player: int | str | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
    rules: RulesLike = None,
    encoding: str | None = None,
    seed: Size | None = None,
    workers: Size | None = None,
) -> Imitation:
    """A strategy that plays like one `player` of these records, and how that player differs.

    Give records, lists of them or folders. `out` is a .toml file for the strategy.
    """
    chosen, threads = read_seed(seed), read_workers(workers)
    if out is not None:
        base_for(built_in(game, game.strongest), out)
        require_writable(out, overwrite)
    seats = _seats(compiling(lambda: read_records(game, records, rules, encoding)), player)
    table, name = seats[0][0].rules, seats[0][0].players[seats[0][1]]
    deals, matches = compiling(lambda: _watched(seats))
    play = compiling(lambda: game[WATCHED](table, deals))
    if (play.decisions.options > 1).any():
        with Runner(threads, "Fits", _FOLDS + 1) as runner:
            strategy, foresight, play = _fitted(play, chosen, runner)
    else:
        strategy, foresight = compiling(partial(_by_their_looks, seats[-matches:])), None
    made, differences = play.decisions, compiling(lambda: [*_differences(play)])
    counts = {"matches": matches, "decisions": int((made.options > 1).sum())}
    counts["with_cards_guessed"] = int(((made.options > 1) & ~made.known).sum())
    file = None if out is None else str(out)
    named = strategy.renamed(file or name)
    result = Imitation(named, name, chosen, table, counts, foresight, differences, file)
    if out is not None:
        with drafting(out, overwrite) as draft:
            text = strategy_text(strategy, strategy.source, [result.verdict, result.origin])
            draft.write_text(text, "utf-8")
    return result

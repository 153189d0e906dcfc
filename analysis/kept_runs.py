"""`load` and `resume`, for a kept run of any verb and either game."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from analysis.advice.decisions import DecisionsJob
from analysis.errors import InputError, quoted
from analysis.experiments.compare import CompareJob
from analysis.experiments.compare_rules import CompareRulesJob
from analysis.experiments.evening import EveningJob
from analysis.experiments.sweep import SweepJob
from analysis.experiments.tournament import TournamentJob
from analysis.experiments.tune_job import TuneJob
from analysis.model.setup import Setup
from analysis.output.files import PathLike
from analysis.output.page import reporting
from analysis.reading.sizes import Size, read_size
from analysis.reading.strategies import StrategyLike
from analysis.rows.simulate import SimulateJob
from analysis.running.job import Job
from analysis.running.kept.folder import folder_of
from analysis.running.kept.manifest import NAME, Manifest, read_manifest
from analysis.running.kept.moved_files import follow_files
from analysis.running.kept.store import Store
from analysis.running.kept.stored_setup import playable_setup, stored_setup
from analysis.running.run_options import RunOptions, Scheduler
from analysis.running.status import resume_command

_KINDS: list[type[Job]] = [
    *(CompareJob, SweepJob, TournamentJob, TuneJob, EveningJob, CompareRulesJob),
    *(SimulateJob, DecisionsJob),
]
_JOBS = {kind.verb: kind for kind in _KINDS}
_ROW_VERBS = ("simulate", "decisions")


def _manifest_in(folder: Path) -> Manifest:
    if (kept := read_manifest(folder)) is not None:
        follow_files(kept, folder)
        return kept
    if not os.path.isdir(folder):
        raise InputError(f"there is no folder {quoted(folder)}; a run is kept with --run FOLDER")
    raise InputError(
        f"{quoted(folder)} holds no run, as it has no {NAME}; "
        "one that was stopped before any play must be started again"
    )


def _job(kept: Manifest, setup: Setup, out: PathLike | None, overwrite: bool) -> Job:
    if kept.verb not in _JOBS:
        raise InputError(f"this cardlab has no verb {quoted(kept.verb)}; upgrade it")
    job = _JOBS[kept.verb].restored(setup, kept)
    job.out, job.overwrite = out, overwrite
    return job


def _reported(
    folder: Path, report: PathLike | None, overwrite: bool, make_result: Callable[[], Any]
) -> Any:
    if report is None:
        return make_result()
    with reporting(report, overwrite) as save:
        result = make_result()
        save(result, resume_command(str(folder)), f"Every setting is in the run's {NAME}.")
    return result


def load(
    run: PathLike,
    /,
    *,
    out: PathLike | None = None,
    report: PathLike | None = None,
    overwrite: bool = False,
) -> Any:
    """The result of a kept run, finished or not. It plays nothing and runs no strategy's code.

    `out` is a file for the rows of `simulate` or `decisions`, or for the strategy of `tune`.
    `report` is an .html file for a page of the result.
    """
    folder = folder_of(run)
    kept = _manifest_in(folder)
    job = _job(kept, stored_setup(kept), out, overwrite)

    def read() -> Any:
        is_whole = job.read(Store(folder, kept)) and kept.finished
        result = job.result(job.status(not is_whole, folder))
        if result is None:
            raise InputError(
                f"the run in {quoted(folder)} has no results yet; "
                f"`{resume_command(str(folder))}` plays it"
            )
        return result

    return _reported(folder, report, overwrite, lambda: job.delivered(read))


def refuse_plot_of_rows(run: PathLike) -> None:
    if (verb := _manifest_in(folder_of(run)).verb) in _ROW_VERBS:
        raise InputError(f"a run of {verb} has rows and no picture; leave out --plot")


def _read_size(kept: Manifest, sizes: Mapping[str, Size | None]) -> int | None:
    for unit, size in sizes.items():
        if size is not None and unit != kept.unit:
            raise InputError(f"this run counts {kept.unit}, not {unit}; give --{kept.unit}")
    given = sizes[kept.unit]
    return None if given is None else read_size(kept.unit, given)


def resume(
    run: PathLike,
    /,
    *,
    matches: Size | None = None,
    hands: Size | None = None,
    deals: Size | None = None,
    moves: Size | None = None,
    positions: Size | None = None,
    strategies: StrategyLike | Sequence[StrategyLike] = (),
    workers: Size | None = None,
    scheduler: Scheduler = None,
    out: PathLike | None = None,
    report: PathLike | None = None,
    overwrite: bool = False,
) -> Any:
    """Finish or repair a kept run or, given a larger size in all, extend it.

    `strategies` gives the code of those that were defined in a notebook, or whose file has moved
    without the run.
    `out` and `report` are as in `load`.
    """
    folder = folder_of(run)
    kept, running = _manifest_in(folder), RunOptions.of(workers, scheduler, folder)
    sizes = {"matches": matches, "hands": hands, "deals": deals, "positions": positions}
    size = _read_size(kept, sizes | {"moves": moves})
    listed = isinstance(strategies, Sequence) and not isinstance(strategies, str)
    stand_ins: Any = strategies if listed else [strategies]
    job = _job(kept, playable_setup(kept, stand_ins), out, overwrite)
    return _reported(folder, report, overwrite, lambda: running.carry_out(job, size))

"""Where a job is played and kept: the options `workers`, `scheduler` and `run` of every verb."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from analysis.errors import CardlabError, InputError, quoted
from analysis.model.game import Game
from analysis.output.files import PathLike
from analysis.reading.sizes import Size, read_seed, read_workers
from analysis.running.cluster import Cluster, connected
from analysis.running.compiling import compiling
from analysis.running.job import Job
from analysis.running.kept.fingerprint import FingerprintCheck, take_fingerprint
from analysis.running.kept.folder import claimed, folder_of
from analysis.running.kept.manifest import Manifest, digest, first_difference, read_manifest
from analysis.running.kept.store import Keeper, Store
from analysis.running.kept.stored_setup import describe_settings, describe_strategies
from analysis.running.runner import Runner, workers_for
from analysis.running.status import Interrupted, resume_command

if TYPE_CHECKING:
    from distributed import Client

Scheduler: TypeAlias = "str | Client | None"

_UNLESS_GIVEN = dict.fromkeys(("start", "where", "player", "columns"))
"""Options that a manifest has only if they were given."""


def _describe(job: Job) -> Manifest:
    setup = job.setup
    players = describe_settings(setup.rules), describe_strategies(setup.strategies)
    return Manifest(
        job.verb, setup.game.name, setup.seed, *players, job.options(), job.unit, job.sizes
    )


def _change_since(store: Store, job: Job) -> str | None:
    fingerprint = store.manifest.fingerprint
    check = FingerprintCheck(job.setup, fingerprint)
    try:
        if difference := check.changed_code() or check():
            return difference
        job.follow(store)
        same = job.work_digest() == fingerprint["work"]
    except (KeyError, TypeError, ValueError):
        return "its fingerprint has been changed"
    return None if same else f"{job.verb} gives other rows"


@dataclass(frozen=True)
class RunOptions:
    workers: Size | None
    scheduler: Scheduler
    folder: Path | None

    @classmethod
    def of(cls, workers: Size | None, scheduler: Scheduler, run: PathLike | None) -> RunOptions:
        return cls(
            workers if workers is None else read_workers(workers),
            scheduler,
            None if run is None else folder_of(run),
        )

    def kept(self) -> Manifest | None:
        return None if self.folder is None else read_manifest(self.folder)

    def seed(self, given: Size | None) -> int:
        """Without one, a command that is repeated goes on with the seed that it drew."""
        kept = self.kept() if given is None else None
        return read_seed(given) if kept is None else kept.seed

    def metric(self, game: Game, given: str | None) -> str | None:
        """Without one, a command that is repeated goes on with the metric that it began with."""
        kept = self.kept() if given is None else None
        began = kept.options.get("metric") if kept else None
        return began if any(each.name == began for each in game.metrics) else given

    def carry_out(self, job: Job, extend_to: int | None = None) -> Any:
        """The job's result. Ctrl-C raises `Interrupted`, with the result so far."""
        return job.delivered(lambda: self._carry_out(job, extend_to))

    def _carry_out(self, job: Job, extend_to: int | None) -> Any:
        try:
            with ExitStack() as stack:
                runner, keeper = self._open(stack, job, extend_to)
                with runner:
                    job.play(runner, keeper)
                if keeper:
                    keeper.save(finished=True)
        except KeyboardInterrupt:
            so_far = job.result(job.status(True, self.folder))
            if so_far is None:
                raise
            raise Interrupted(so_far) from None
        return job.result(job.status(False, self.folder))

    def _open(
        self, stack: ExitStack, job: Job, extend_to: int | None
    ) -> tuple[Runner, Keeper | None]:
        """Every refusal comes before anything is written."""
        if self.folder is not None:
            stack.enter_context(claimed(self.folder))
        if kept := self.kept():
            self._follow(kept, job, extend_to)
        client = None if self.scheduler is None else stack.enter_context(connected(self.scheduler))
        job.prepare()
        workers = workers_for(self.workers, job.setup.strategies)
        if client is None and self.folder is None:
            return Runner(workers, job.verb.capitalize(), job.total), None
        manifest = compiling(lambda: self._continued(kept, job) if kept else self._begun(job))
        pool = (
            None
            if client is None
            else Cluster(client, FingerprintCheck(job.setup, manifest.fingerprint))
        )
        keeper = None
        if self.folder is not None:
            was_whole = kept is not None and kept.finished and kept.sizes == job.sizes
            keeper = Keeper(self.folder, manifest, was_whole)
            stack.enter_context(self._naming_the_way_on())
            stack.enter_context(keeper)
        return Runner(pool or workers, job.verb.capitalize(), job.total), keeper

    def _follow(self, kept: Manifest, job: Job, extend_to: int | None) -> None:
        if difference := first_difference(_UNLESS_GIVEN | kept.settings, _describe(job).settings):
            raise InputError(
                f"the run in {quoted(self.folder)} has other settings: {difference}; "
                "choose another folder"
            )
        if extend_to is None:
            job.resize(kept, job.sizes[-1])
        else:
            job.extend(kept, extend_to)

    def _begun(self, job: Job) -> Manifest:
        manifest = _describe(job)
        manifest.fingerprint = take_fingerprint(job.setup, job.work_digest())
        manifest.id = digest([manifest.settings, manifest.fingerprint])
        return manifest

    def _continued(self, kept: Manifest, job: Job) -> Manifest:
        assert self.folder is not None
        if difference := _change_since(Store(self.folder, kept), job):
            raise InputError(
                f"cannot add to the run in {quoted(self.folder)}: {difference} since it began; "
                "`cardlab show` still reads it"
            )
        return replace(kept, sizes=job.sizes, options=job.options())

    @contextmanager
    def _naming_the_way_on(self) -> Iterator[None]:
        try:
            yield
        except CardlabError as error:
            if type(error) is not CardlabError or self.kept() is None:
                raise
            way_on = resume_command(str(self.folder))
            raise CardlabError(f"{error}; the work so far is kept for `{way_on}`") from None

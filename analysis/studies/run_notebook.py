"""Running a study's notebook in a kernel of this interpreter."""

import copy
import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from analysis.errors import CardlabError, InputError, StrategyError
from analysis.output.progress import Progress
from analysis.studies.seed_file import SeedFile

SETTINGS_VARIABLE = "CARDLAB_STUDY"
_OWN_ERRORS = {kind.__name__: kind for kind in (InputError, StrategyError)}
_STARTUP_SECONDS = 600  # a busy machine is slow, not broken


def _environment(study: SeedFile, scratch: str) -> dict[str, str]:
    chosen = {"path": str(study.path), "seed": study.seed, "size": study.size}
    return os.environ | {
        SETTINGS_VARIABLE: json.dumps(chosen),
        "CARDLAB_QUIET": "1",
        "IPYTHONDIR": scratch,  # so that no start-up file of the user's changes a report
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
    }


def _manager(scratch: str) -> Any:
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager

    # With no folders to search, the only kernel is that of the running interpreter.
    manager = AsyncKernelManager(
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
        connection_file=str(Path(scratch, "kernel.json")),
    )
    # Sockets in a private folder cannot lose a race for a port, but their paths must be short.
    if os.name == "posix" and len(scratch) < 80:
        manager.transport, manager.ip = "ipc", str(Path(scratch, "socket"))
    return manager


def execute(study: SeedFile) -> Any:
    """The notebook with its outputs. Its file stays as it is."""
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, DeadKernelError

    notebook, name = copy.deepcopy(study.notebook.content), study.notebook.path.name
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
    with (
        TemporaryDirectory(prefix="cardlab-") as scratch,
        closing(Progress(f"Cells of {name}", len(notebook.cells))) as progress,
    ):
        client = NotebookClient(
            notebook,
            _manager(scratch),
            startup_timeout=_STARTUP_SECONDS,
            shutdown_kernel="immediate",
        )
        try:
            # Cell by cell, because `client.execute` takes Ctrl-C for itself and then crashes.
            with client.setup_kernel(
                cleanup_kc=True,
                cwd=study.notebook.path.parent,
                env=_environment(study, scratch),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            ):
                for number, cell in enumerate(notebook.cells):
                    client.execute_cell(cell, number)
                    progress.advance(1)
        except CellExecutionError as error:
            if error.ename in _OWN_ERRORS:
                raise _OWN_ERRORS[error.ename](f"{name}: {error.evalue}") from None
            where = f"{name} failed in code cell {client.code_cells_executed}"
            raise CardlabError(f"{where}: {error.ename}: {error.evalue}") from None
        except (DeadKernelError, RuntimeError) as error:
            raise CardlabError(f"{name} did not finish: {error}") from None
    return notebook

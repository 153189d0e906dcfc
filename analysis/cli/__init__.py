"""The `cardlab` command: a thin layer over the verbs, which it imports only when one runs.

This module loads next to nothing, so that Ctrl-C is handled from the start.
"""

import errno
import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from analysis.cli.console import expanded, flush_streams, open_streams, say

FAILED, BAD_INPUT, INTERRUPTED, UNREAD = 1, 2, 130, 141
_AGAIN_SECONDS = 0.02


def _refuse(message: str, status: int) -> int:
    say(message)
    return status


def _unwritten(error: OSError) -> int:
    """Files that cardlab writes have their own messages, so one without a name is stdout."""
    from analysis.output.files import cause

    closed = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
    if error.errno in closed and not error.filename:  # as by `head`, which has seen enough
        return UNREAD
    return _refuse(f"{error.filename or 'cannot write the output'}: {cause(error)}", FAILED)


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    import typer

    from analysis.cli.app import app, refuse_misplaced
    from analysis.errors import CardlabError, InputError, StrategyError
    from analysis.model.games import GAMES

    if len(arguments) <= 1 and set(arguments) <= set(GAMES):
        arguments = [*arguments, "--help"]
    try:
        refuse_misplaced(arguments)
        status = app(arguments, prog_name="cardlab", standalone_mode=False) or 0
        if status != INTERRUPTED:
            sys.stdout.flush()
        return status
    except (InputError, StrategyError) as error:
        return _refuse(str(error), BAD_INPUT)
    except CardlabError as error:
        return _refuse(str(error), FAILED)
    except typer.TyperException as error:
        return _refuse(getattr(error, "format_message", error.__str__)(), BAD_INPUT)
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except OSError as error:
        return _unwritten(error)
    except SystemExit as leaving:
        if isinstance(leaving.__context__, BrokenPipeError):  # which typer and rich turn into this
            return _unwritten(leaving.__context__)
        raise


class _Stopping:
    """Ctrl-C, a kill and a closed terminal all raise KeyboardInterrupt, and none gets lost."""

    def __init__(self) -> None:
        self.asked = False
        self._signals = [signal.SIGINT, signal.SIGTERM]
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            self._signals.append(signal.SIGHUP)

    def watch(self) -> None:
        sys.unraisablehook = self._dropped
        for each in self._signals:
            signal.signal(each, self._stop)

    def end(self) -> None:
        for each in self._signals:
            signal.signal(each, signal.SIG_DFL)

    def _stop(self, *_: object) -> None:
        self.asked = True
        raise KeyboardInterrupt

    def _dropped(self, what: "sys.UnraisableHookArgs") -> None:
        """Python prints and drops one that strikes in a destructor or a callback."""
        if not isinstance(what.exc_value, KeyboardInterrupt):
            sys.__unraisablehook__(what)
            return
        import _thread
        import threading

        threading.Timer(_AGAIN_SECONDS, _thread.interrupt_main).start()


def main() -> None:
    stopping = _Stopping()
    try:
        stopping.watch()
        # Only small products of matrices occur, and idle BLAS threads would take cores from play.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        os.environ["MPLBACKEND"] = "agg"  # pictures go to files, never to windows
        if open_streams():
            status = run(expanded(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:])
        else:
            status = _refuse("cannot write the output: stdout is closed", FAILED)
        stopping.end()
    except BaseException as error:
        # A library that is being imported may turn Ctrl-C into an error of its own.
        if not (stopping.asked or isinstance(error, KeyboardInterrupt)):
            raise
        status = INTERRUPTED
    if status == INTERRUPTED:
        with suppress(KeyboardInterrupt):
            stopping.end()
            say("stopped")
            flush_streams()
        os._exit(status)  # a thread may still be compiling, or in a user's endless loop
    flush_streams()
    gc.freeze()  # a last collection of all that numba made would take a sixth of a short command
    sys.exit(status)

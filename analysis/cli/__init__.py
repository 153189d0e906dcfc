"""The `cardlab` command: a thin layer over the verbs, which it imports only when one runs."""

import codecs
import gc
import os
import signal
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

import typer

from analysis.cli.app import app, refuse_misplaced
from analysis.errors import CardlabError, InputError, StrategyError
from analysis.model.games import GAMES

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
_PLAINLY = "cardlab.plainly"
_SIGNS = {"±": "+-", "♣": "C", "♦": "D", "♥": "H", "♠": "S"}


def _plain(letter: str) -> str:
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore")
    return _SIGNS.get(letter) or (bare or letter.encode("ascii", "backslashreplace")).decode()


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """For a console that lacks a sign. An escape before a figure would read as part of it."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_plain, error.object[error.start : error.end])), error.end


def _refuse(message: str, status: int) -> int:
    line = "".join(each if each.isprintable() else " " for each in message)
    print(f"cardlab: {line}", file=sys.stderr)
    return status


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    if len(arguments) <= 1 and set(arguments) <= set(GAMES):
        arguments = [*arguments, "--help"]
    try:
        refuse_misplaced(arguments)
        return app(arguments, prog_name="cardlab", standalone_mode=False) or 0
    except (InputError, StrategyError) as error:
        return _refuse(str(error), BAD_INPUT)
    except CardlabError as error:
        return _refuse(str(error), FAILED)
    except typer.TyperException as error:
        return _refuse(getattr(error, "format_message", error.__str__)(), BAD_INPUT)
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED


def main() -> None:
    # Only small products of matrices occur, and idle BLAS threads would take cores from play.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ["MPLBACKEND"] = "agg"  # pictures go to files, never to windows
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    codecs.register_error(_PLAINLY, _plainly)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors=_PLAINLY)  # type: ignore[union-attr]
    status = run(sys.argv[1:])
    if status == INTERRUPTED:
        print("cardlab: stopped", file=sys.stderr, flush=True)
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)  # a thread may still be compiling, or in a user's endless loop
    gc.freeze()  # a last collection of all that numba made would take a sixth of a short command
    sys.exit(status)

"""The notebooks and seed files that come with the package."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from analysis.output.files import PathLike, drafting, making

NOTEBOOKS, SEEDS = "notebooks", "seeds"
_PATTERNS = ((NOTEBOOKS, "*.ipynb"), (SEEDS, "**/*.toml"), (SEEDS, "strategies/*.py"))


def shipped(kind: str) -> Path:
    """A wheel has the folder in this package, and a checkout at its top."""
    here = Path(__file__).parent
    return here / kind if (here / kind).is_dir() else here.parents[1] / kind


def nearest(kind: str, name: str, folder: Path) -> Path:
    """The user's copy, in the folder of its kind beside this one, or else the shipped file."""
    own = folder.resolve().parent / kind / name
    return own if own.is_file() else shipped(kind) / name


def _files() -> Iterator[tuple[Path, Path]]:
    for kind, pattern in _PATTERNS:
        for source in sorted(shipped(kind).glob(pattern)):
            yield source, kind / source.relative_to(shipped(kind))


def notebooks(folder: PathLike, *, overwrite: bool = False) -> list[Path]:
    """Copy the notebooks and seed files into a folder: all of them, or none.

    A file that differs from the shipped one is replaced only with `overwrite`.
    """
    copies = []
    with ExitStack() as stack:
        for source, name in _files():
            target, data = Path(folder).expanduser() / name, source.read_bytes()
            stack.enter_context(making(target.parent))
            if not (target.is_file() and target.read_bytes() == data):
                stack.enter_context(drafting(target, overwrite)).write_bytes(data)
            copies.append(target)
    return copies

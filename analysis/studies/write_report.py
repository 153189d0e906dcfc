"""`report`: from seed files to reports on disk, and their index."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

from analysis.errors import InputError, quoted
from analysis.output.files import PathLike, drafting, making
from analysis.output.page import SUFFIXES
from analysis.output.progress import notice
from analysis.reading.sizes import Size
from analysis.reading.text_files import read_text
from analysis.studies.report_document import Document, compose
from analysis.studies.run_notebook import execute
from analysis.studies.seed_file import SeedFile, read_seed_file

_FOLDER, _INDEX, _MARKDOWN = "reports", "README.md", ".md"
_PICTURE = re.compile(r"figure-\d+\.png")
_FIRST_FINDING = re.compile(r"^- (\*\*.*)", re.MULTILINE)
_INDEX_HEAD = """# What the studies found

Each report opens with its findings and a table for the card table. Brackets hold 95% intervals.
For the same report under your own rules, copy its seed file and run `cardlab report` on the copy.
"""


def _old_pictures(folder: Path) -> list[Path]:
    return [each for each in folder.glob("*.png") if _PICTURE.fullmatch(each.name)]


@contextmanager
def _saving(path: Path, overwrite: bool) -> Iterator[Callable[[Document], None]]:
    """No file is replaced until all are written. A bad path is refused first."""
    if path.suffix.lower() not in (_MARKDOWN, *SUFFIXES):
        raise InputError(f"a report's name must end in .md or .html, unlike {quoted(path)}")
    folder, stale = path.with_suffix(""), set[Path]()
    with ExitStack() as stack:
        draft = stack.enter_context(drafting(path, overwrite))

        def save_page(document: Document) -> None:
            draft.write_text(document.as_html(), encoding="utf-8")

        def save_markdown(document: Document) -> None:
            text, pictures = document.as_markdown(folder.name)
            draft.write_text(text, encoding="utf-8")
            for name, png in pictures.items():
                stack.enter_context(drafting(folder / name, overwrite)).write_bytes(png)
            stale.update(each for each in _old_pictures(folder) if each.name not in pictures)

        if path.suffix.lower() == _MARKDOWN:
            stack.enter_context(making(folder))
            if not overwrite and _old_pictures(folder):
                raise InputError(f"{quoted(folder)} has pictures already; add --overwrite")
        yield save_markdown if path.suffix.lower() == _MARKDOWN else save_page
    for picture in stale:
        picture.unlink(missing_ok=True)


def _publish(study: SeedFile, words: Sequence[str], path: Path, overwrite: bool) -> Path:
    with _saving(path, overwrite) as save:
        save(compose(study, execute(study), shlex.join(["cardlab", "report", *words])))
    return path


def index(reports: Sequence[Path]) -> str:
    """Each Markdown report's title and first finding."""
    entries = [_INDEX_HEAD]
    for path in reports:
        text = read_text(path)
        title, finding = text.partition("\n")[0].removeprefix("# "), _FIRST_FINDING.search(text)
        entries.append(f"## [{title}]({quote(path.name)})\n")
        if finding:
            entries.append(f"{finding[1]}\n")
    return "\n".join(entries)


def report(
    seed_file: PathLike,
    *,
    out: PathLike | None = None,
    seed: Size | None = None,
    size: Size | None = None,
    overwrite: bool = False,
) -> Path:
    """Run a seed file's notebook, and write its report: to `out`, .md or .html, or in reports/.

    Given a folder of seed files, it writes each one's Markdown report and an index into the
    folder `out`. `seed` and `size` take the place of the file's own.
    """
    source = Path(seed_file).expanduser()
    files = sorted(source.glob("*.toml")) if source.is_dir() else [source]
    if not files:
        raise InputError(f"the folder {quoted(seed_file)} has no seed files, which end in .toml")
    studies = [read_seed_file(each).changed(seed, size) for each in files]
    changes = {"--seed": seed, "--size": size}
    flags = [word for flag, n in changes.items() if n is not None for word in (flag, str(n))]
    place = Path(_FOLDER if out is None else out).expanduser()
    if out is not None and not source.is_dir():
        return _publish(studies[0], [source.as_posix(), *flags], place, overwrite)
    if source.is_dir() and place.suffix.lower() in (_MARKDOWN, *SUFFIXES):
        raise InputError(f"the reports of a folder go to a folder, unlike {quoted(place)}")
    paths = [place / f"{each.stem}{_MARKDOWN}" for each in files]
    with making(place):
        if not source.is_dir():
            return _publish(studies[0], [source.as_posix(), *flags], paths[0], overwrite)
        if not overwrite and (taken := [path for path in paths if path.exists()]):
            raise InputError(f"{quoted(taken[0])} exists; choose another --out, or add --overwrite")
        with drafting(place / _INDEX, overwrite) as draft:
            for study, file, path in zip(studies, files, paths, strict=True):
                notice(f"Wrote {_publish(study, [file.as_posix(), *flags], path, overwrite)}.")
            draft.write_text(index(paths), encoding="utf-8")
    return place / _INDEX

"""`report`: from seed files to reports on disk, and their index."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from analysis.errors import CardlabError, InputError, quoted
from analysis.output.files import PathLike, drafting, making
from analysis.output.page import SUFFIXES
from analysis.output.progress import notice
from analysis.output.shell import command_line
from analysis.reading.sizes import Size
from analysis.reading.text_files import read_text
from analysis.studies.report_document import Document, card_in, compose
from analysis.studies.run_notebook import execute
from analysis.studies.seed_file import SeedFile, read_seed_file

_FOLDER, _INDEX, _MARKDOWN, _PAGE = "reports", "README.md", ".md", ".html"
_PICTURE = re.compile(r"figure-\d+\.png")
_FIRST_FINDING = re.compile(r"^- (\*\*.*)", re.MULTILINE)
_INDEX_HEAD = """# What the studies found

Each report opens with its findings and a table for the card table. A range in brackets is a 95%
interval. For the same report under your own rules, run `cardlab report` on a copy of its seed file.
"""


def _old_pictures(folder: Path) -> list[Path]:
    return [each for each in folder.glob("*.png") if _PICTURE.fullmatch(each.name)]


@contextmanager
def _saving(path: Path, overwrite: bool) -> Iterator[Callable[[Document], None]]:
    """No file is replaced until all are written. A bad path is refused first."""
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


def _evidence(card: Path) -> Path:
    return card.with_stem(f"{card.stem}-evidence")


def _files(study: SeedFile, path: Path) -> list[Path]:
    """All but pictures. A card has its evidence beside it, and in Markdown also its page."""
    if not study.notebook.makes_card:
        return [path]
    pages = [path.with_suffix(_PAGE)] if path.suffix.lower() == _MARKDOWN else []
    return [path, *pages, _evidence(path)]


def _publish_card(study: SeedFile, command: str, path: Path, overwrite: bool) -> None:
    *own, evidence = _files(study, path)
    with ExitStack() as stack:
        drafts = [stack.enter_context(drafting(each, overwrite)) for each in own]
        save = stack.enter_context(_saving(evidence, overwrite))
        notebook = execute(study)
        document, card = compose(study, notebook, command), card_in(notebook)
        if card is None:
            raise CardlabError(f"{study.notebook.path.name} showed no card")
        title = document.title
        save(replace(document, title=f"{title}: the evidence"))
        for file, draft in zip(own, drafts, strict=True):
            if file.suffix.lower() == _MARKDOWN:
                text = card.as_markdown(title, evidence.name, own[-1].name)
            else:
                text = card.as_html(title, evidence.name)
            draft.write_text(text, encoding="utf-8")


def _publish(study: SeedFile, words: Sequence[str], path: Path, overwrite: bool) -> Path:
    if path.suffix.lower() not in (_MARKDOWN, *SUFFIXES):
        raise InputError(f"a report's name must end in .md or .html, unlike {quoted(path)}")
    command = command_line(["cardlab", "report", *words])
    if study.notebook.makes_card:
        _publish_card(study, command, path, overwrite)
    else:
        with _saving(path, overwrite) as save:
            save(compose(study, execute(study), command))
    return path


def _entry(path: Path, is_card: bool) -> Iterator[str]:
    title = read_text(path).partition("\n")[0].removeprefix("# ")
    yield f"## [{title}]({quote(path.name)})\n"
    if finding := _FIRST_FINDING.search(read_text(_evidence(path) if is_card else path)):
        yield f"{finding[1]}\n"
    if is_card:
        page, evidence = (quote(each.name) for each in (path.with_suffix(_PAGE), _evidence(path)))
        yield f"[Print the card]({page}), or read [its evidence]({evidence}).\n"


def index(reports: Sequence[Path], cards: Collection[Path] = ()) -> str:
    """Each Markdown report's title and first finding. Those that are cards come first."""
    ordered = sorted(reports, key=lambda path: path not in cards)
    entries = (line for path in ordered for line in _entry(path, path in cards))
    return "\n".join([_INDEX_HEAD, *entries])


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
    folder `out`. `seed` and `size` take the place of the file's own. A printed card's
    evidence is written beside it, and so is the page of a card in Markdown.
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
        pairs = list(zip(studies, paths, strict=True))
        wanted = [each for study, path in pairs for each in _files(study, path)]
        if twice := [path for path in wanted if wanted.count(path) > 1]:
            raise InputError(f"two seed files would write {quoted(twice[0])}; rename one")
        if not overwrite and (taken := [path for path in wanted if path.exists()]):
            raise InputError(f"{quoted(taken[0])} exists; choose another --out, or add --overwrite")
        with drafting(place / _INDEX, overwrite) as draft:
            for study, file, path in zip(studies, files, paths, strict=True):
                notice(f"Wrote {_publish(study, [file.as_posix(), *flags], path, overwrite)}.")
            cards = [path for study, path in pairs if study.notebook.makes_card]
            draft.write_text(index(paths, cards), encoding="utf-8")
    return place / _INDEX

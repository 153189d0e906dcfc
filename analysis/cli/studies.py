"""The commands that stand beside the games: studies and their notebooks."""

import shlex
from typing import Annotated

import typer
from typer import Argument, Option

from analysis.cli.options import Overwrite


def add_commands(commands: typer.Typer) -> None:
    @commands.command()
    def report(
        seed_file: Annotated[str, Argument(help="A study's .toml file, or a folder of them.")],
        out: Annotated[
            str | None,
            Option(metavar="FILE", help="A .md or .html file. Default: reports/NAME.md."),
        ] = None,
        seed: Annotated[str | None, Option(metavar="N", help="In place of the file's.")] = None,
        size: Annotated[str | None, Option(metavar="N", help="In place of the file's.")] = None,
        overwrite: Overwrite = False,
    ) -> None:
        """Run a study's notebook, and write what it finds.

        For a folder of seed files, --out is a folder too, which also gets an index.
        """
        from analysis import studies

        print(studies.report(seed_file, out=out, seed=seed, size=size, overwrite=overwrite))

    @commands.command()
    def notebooks(
        folder: Annotated[str, Argument(help="Where to put them.")],
        overwrite: Annotated[
            bool, Option("--overwrite", help="Replace the copies that differ.")
        ] = False,
    ) -> None:
        """Copy the notebooks and seed files into a folder."""
        from analysis import studies

        print(*studies.notebooks(folder, overwrite=overwrite), sep="\n")
        print(f"\nOpen them with: jupyter lab {shlex.quote(folder)}")
        print("JupyterLab comes with: pip install jupyterlab")

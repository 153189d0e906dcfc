"""The commands that stand beside the games: studies and their notebooks."""

from typing import Any

from analysis.cli.commands import Commands
from analysis.cli.options import OVERWRITE, argument, option, switch


def _report(seed_file: str, **options: Any) -> None:
    from analysis import studies

    print(studies.report(seed_file, **options))


def _notebooks(folder: str, overwrite: bool) -> None:
    from analysis import studies
    from analysis.output.shell import command_line

    print(*studies.notebooks(folder, overwrite=overwrite), sep="\n")
    print(f"\nOpen them with: {command_line(['jupyter', 'lab', folder])}")
    print("JupyterLab comes with: pip install jupyterlab")


def add_commands(commands: Commands) -> None:
    commands.add(
        "report",
        "Run a study's notebook, and write what it finds.\n\n"
        "For a folder of seed files, --out is a folder too, which also gets an index.",
        argument("seed_file", "A study's .toml file, or a folder of them."),
        option("out", "FILE", "A .md or .html file. Default: reports/NAME.md."),
        *(
            option(name, "N", f"Use this {name} in place of the file's.")
            for name in ("seed", "size")
        ),
        OVERWRITE,
        run=_report,
    )
    commands.add(
        "notebooks",
        "Copy the notebooks and seed files into a folder.",
        argument("folder", "Where to put them."),
        switch("overwrite", "Replace the copies that differ."),
        run=_notebooks,
    )

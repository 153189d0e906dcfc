"""`python -m analysis` is the `cardlab` command."""

from analysis.cli import main

main()

"""All that a program can rely on, as plain data. `python -m tests.released.interface` prints it."""

import inspect
import json
from importlib import import_module

import typer

from analysis.cli.app import app

MODULES = ("analysis", "analysis.gin", "analysis.rinjonas", "analysis.studies")


def arguments(function):
    """As in a signature, with `=` after those that may be left out."""
    return [
        f"{each.kind.name.lower()} {each.name}{'=' * (each.default is not each.empty)}"
        for each in inspect.signature(getattr(function, "py_func", function)).parameters.values()
    ]


def names():
    found = {}
    for module in map(import_module, MODULES):
        for name in module.__all__:
            thing = getattr(module, name)
            found[f"{module.__name__}.{name}"] = arguments(thing) if callable(thing) else int(thing)
    return found


def flags(command):
    found = []
    for each in command.params:
        if each.param_type_name == "argument":
            found.append(f"argument{' ...' * (each.nargs != 1)}{' =' * (not each.required)}")
        else:
            found += [
                f"{name}{' X' * (not each.is_flag)}{' ...' * each.multiple}" for name in each.opts
            ]
    return found


def commands(group=None, words=()):
    found = {}
    for name, each in (group or typer.main.get_command(app)).commands.items():
        line = (*words, name)
        found |= (
            commands(each, line) if hasattr(each, "commands") else {" ".join(line): flags(each)}
        )
    return found


if __name__ == "__main__":
    parts = [
        f' "{title}": {{\n'
        + ",\n".join(f'  "{k}": {json.dumps(v)}' for k, v in part.items())
        + "\n }"
        for title, part in (("names", names()), ("commands", commands()))
    ]
    print("{\n" + ",\n".join(parts) + "\n}")

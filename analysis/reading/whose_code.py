"""Whether a module or a file is cardlab's, a library's or the user's."""

import site
import sys
import sysconfig
from functools import cache
from pathlib import Path

PACKAGES = ("analysis", "simcore")


def is_cardlabs(module: str | None) -> bool:
    return str(module).partition(".")[0] in PACKAGES


@cache
def _libraries() -> list[Path]:
    homes = [sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()]
    own = [str(Path(__file__).parents[2] / package) for package in PACKAGES]
    return [Path(home).resolve() for home in (*homes, *own)]


@cache
def is_users_file(path: str) -> bool:
    return not any(map(Path(path).resolve().is_relative_to, _libraries()))


def is_users(module: str | None) -> bool:
    if is_cardlabs(module) or str(module).partition(".")[0] in sys.stdlib_module_names:
        return False
    file = getattr(sys.modules.get(str(module)), "__file__", None)
    return is_users_file(file) if file else module == "__main__" or module not in sys.modules

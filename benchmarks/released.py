"""An earlier commit, installed beside the checkout, for benchmarks to compare with."""

import subprocess
import sys
import venv
from importlib.metadata import version
from pathlib import Path

RELEASE = "aa80703"
_CHECKOUT = Path(__file__).resolve().parents[1]
_SAME_AS_HERE = ("numba", "numpy", "pandas", "pyarrow")


def released_python(commit: str = RELEASE) -> Path:
    """Run it outside the checkout and without PYTHONPATH, or it will import today's code."""
    home = _CHECKOUT / "build" / f"released-{commit}"
    python, installed = home / "bin" / "python", home / "installed"
    libraries = [f"{name}=={version(name)}" for name in _SAME_AS_HERE]
    if not installed.exists() or installed.read_text().split() != libraries:
        print(f"Installing {commit} into {home}.", file=sys.stderr)
        venv.create(home, clear=True, symlinks=True, with_pip=True)
        pip = python, "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
        subprocess.run([*pip, f"git+{_CHECKOUT.as_uri()}@{commit}", *libraries], check=True)
        installed.write_text("\n".join(libraries))
    return python

"""Where the project's files are, in a checkout and in an installed package."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from primates.errors import UserError

PACKAGE = Path(__file__).resolve().parent


def checkout() -> Path:
    """The root of the checkout that this package runs from."""
    root = PACKAGE.parent.parent
    if not (root / "pyproject.toml").is_file():
        raise UserError("this needs a checkout of the project, not the installed package")
    return root


def shared() -> Path:
    """The folder of cipher sources."""
    return _shipped("shared")


def results() -> Path:
    """The folder of published measurements."""
    return _shipped("results")


def cache() -> Path:
    """The folder for builds, which may not exist yet and may be deleted between runs."""
    chosen = os.environ.get("PRIMATES_CACHE")
    return Path(chosen).absolute() if chosen else user_cache_path("primates")


def _shipped(name: str) -> Path:
    """A top-level folder of the checkout, which a wheel carries under the package's data/."""
    packaged = PACKAGE / "data" / name
    return packaged if packaged.is_dir() else checkout() / name

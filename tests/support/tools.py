"""System tools that tests need, and the `primates` command as a user runs it."""

import os
import shutil
import subprocess
import sys

import pytest

from support import ROOT


def require_tool(*names, apt):
    """The path of the first of `names` that is installed. Skips the test aloud if none is."""
    for name in names:
        if path := shutil.which(name):
            return path
    return skip_without(names[0], apt=apt)


def skip_without(what, *, apt):
    pytest.skip(f"{what} is missing: sudo apt-get install {apt}", allow_module_level=True)


def run_primates(*arguments, env=None, timeout=600, **options):
    """Runs the command in a process of its own, with `env` added to the environment."""
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "scripts"), "COLUMNS": "200"}
    return subprocess.run(
        [sys.executable, "-m", "primates", *map(str, arguments)],
        env=environment | (env or {}),
        capture_output=True,
        text=True,
        timeout=timeout,
        check=False,
        **options,
    )

"""Settings for every test: the `full` marker, no silent skips, and seeded property tests."""

import os

import pytest
from hypothesis import settings

from support import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Builds are shared by the tests and kept between runs, but stay out of the user's own cache.
os.environ.setdefault("PRIMATES_CACHE", str(ROOT / "build" / "cache"))


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the tests marked `full`")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("full")])
        items[:] = [item for item in items if not item.get_closest_marker("full")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


def _fail_if_skipped(report):
    """With PRIMATES_NO_SKIPS=1, as in CI, a skipped test is a failed one."""
    forbidden = os.environ.get("PRIMATES_NO_SKIPS") == "1"
    if forbidden and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"PRIMATES_NO_SKIPS=1, but: {report.longrepr[-1]}"
    return report

"""SUPERCOP's tests and checksums, as `primates check` runs them."""

from primates.runner.checks import check_one
from support.matrix import EVERY, FAMILIES, every_release_build, over


def checksums(combination, *, big):
    outcome = check_one(combination.implementation, combination.compiler(), big=big)
    assert outcome.passed, outcome.reason
    return outcome.checksums


def once_if_fast(combination):
    family = FAMILIES[combination.primitive.level == 80]
    return combination.backend.fast and not combination.emulated and combination.family == family


@every_release_build
def test_small_checksum(combination):
    assert checksums(combination, big=False)["small"] == combination.primitive.checksum_small


@over(EVERY, by_default=once_if_fast)
def test_big_checksum(combination):
    assert checksums(combination, big=True)["big"] == combination.primitive.checksum_big

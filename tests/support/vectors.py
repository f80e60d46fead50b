"""The files of tests/vectors."""

from functools import cache
from typing import NamedTuple

from support import ROOT

VECTORS = ROOT / "tests" / "vectors"


class KnownAnswer(NamedTuple):
    count: int
    key: bytes
    nonce: bytes
    message: bytes
    ad: bytes
    ciphertext: bytes


class PermutationAnswer(NamedTuple):
    """States have an element in each byte, row by row."""

    name: str
    before: bytes
    after: bytes


def parse_known_answers(text):
    """The records of a file in NIST's lightweight format."""
    records = []
    for name, _, value in (line.partition("=") for line in text.splitlines() if line.strip()):
        if name.strip() == "Count":
            records.append({})
        records[-1][name.strip()] = value.strip()
    fields = ("Key", "Nonce", "PT", "AD", "CT")
    return [KnownAnswer(int(r["Count"]), *(bytes.fromhex(r[f]) for f in fields)) for r in records]


@cache
def known_answers(primitive):
    answers = parse_known_answers((VECTORS / f"{primitive.name}.txt").read_text(encoding="ascii"))
    assert len(answers) == {1: 54, 8: 60}[primitive.lanes]
    return answers


def permutation_answers(level):
    lines = (VECTORS / "permutations.txt").read_text(encoding="ascii").splitlines()
    answers = [
        PermutationAnswer(words[1], bytes.fromhex(words[2]), bytes.fromhex(words[3]))
        for words in map(str.split, lines)
        if words[0] == str(level)
    ]
    assert len(answers) == 8
    return answers

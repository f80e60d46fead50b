"""The known answers of tests/vectors, in a form short enough to ship with the package.

The vectors' inputs are counting bytes, so two lengths describe them, and a digest the output.
"""

import hashlib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from primates.cross.machine import Inputs
from primates.table import Primitive

FILE = "known_answers.txt"
_FIRST_NONCE_BYTE = 0x40


class KnownAnswer(NamedTuple):
    inputs: Inputs
    digest: str


def inputs(primitive: Primitive, ad_length: int, length: int) -> Inputs:
    nonce = range(_FIRST_NONCE_BYTE, _FIRST_NONCE_BYTE + primitive.nonce_bytes)
    key, ad, message = (bytes(range(n)) for n in (primitive.key_bytes, ad_length, length))
    return Inputs(key, bytes(nonce), ad, message)


def digest(ciphertext: bytes) -> str:
    return hashlib.sha256(ciphertext).hexdigest()[:16]


@cache
def load(primitive: Primitive) -> list[KnownAnswer]:
    lines = files("primates.cross").joinpath(FILE).read_text(encoding="ascii").splitlines()
    return [
        KnownAnswer(inputs(primitive, int(words[1]), int(words[2])), words[3])
        for words in map(str.split, lines)
        if words[0] == primitive.name
    ]

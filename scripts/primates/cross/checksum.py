"""SUPERCOP's checksum, for an implementation in an emulator.

The runner computes it in C beside the cipher. Here the host does, since a microcontroller would
spend longer on Salsa20 than on the cipher under test.
"""

import itertools
import struct
from collections.abc import Callable

from primates.cross.machine import Inputs, Sizes
from primates.runner.checks import SIZES

_GENERATOR_KEY = b"generate inputs for test vectors"
_DRAWS_FOR_FORGERIES = 6
_WORD = 0xFFFFFFFF
_COLUMNS = ((0, 4, 8, 12), (5, 9, 13, 1), (10, 14, 2, 6), (15, 3, 7, 11))
_ROWS = ((0, 1, 2, 3), (5, 6, 7, 4), (10, 11, 8, 9), (15, 12, 13, 14))


def small(sizes: Sizes, encrypt: Callable[[Inputs], bytes]) -> str:
    """`encrypt` must also make sure that decryption gives the inputs back."""
    loops, longest = SIZES["small"]
    nonces = itertools.count()

    def draw(length: int) -> bytes:
        nonce = next(nonces)
        counters = (struct.pack("<QQ", nonce, block) for block in range((length + 63) // 64))
        return b"".join(_salsa20_core(counter, _GENERATOR_KEY) for counter in counters)[:length]

    digest = bytes(32)
    for _ in range(loops):
        lengths = [int.from_bytes(draw(8), "little") % (longest + 1) for _ in range(2)]
        message, ad, nsec, nonce, key = map(draw, (*lengths, sizes.nsec, sizes.npub, sizes.key))
        for text in (encrypt(Inputs(key, nonce, ad, message, nsec)), message, nsec):
            digest = _absorb(digest, text)
        for _ in range(_DRAWS_FOR_FORGERIES):
            next(nonces)
    return digest.hex()


def _absorb(digest: bytes, text: bytes) -> bytes:
    whole = len(text) - len(text) % 16
    for start in range(0, whole, 16):
        digest = _salsa20_core(text[start : start + 16], digest)[:32]
    last = (text[whole:] + b"\1").ljust(16, b"\0")
    return _salsa20_core(last, bytes([digest[0] ^ 1]) + digest[1:])[:32]


def _salsa20_core(block: bytes, key: bytes) -> bytes:
    start = struct.unpack("<16I", b"expa%bnd 3%b2-by%bte k" % (key[:16], block, key[16:]))
    x = list(start)
    for a, b, c, d in (_COLUMNS + _ROWS) * 10:
        for changed, left, right, bits in (b, a, d, 7), (c, b, a, 9), (d, c, b, 13), (a, d, c, 18):
            total = (x[left] + x[right]) & _WORD
            x[changed] ^= (total << bits | total >> 32 - bits) & _WORD
    return struct.pack("<16I", *((a + b) & _WORD for a, b in zip(x, start, strict=True)))

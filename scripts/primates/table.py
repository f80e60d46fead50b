"""The one table of primitives and back ends. Every directory and list is written from it."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

Mode = Literal["ape", "hanuman", "gibbon"]

MODES: tuple[Mode, ...] = ("ape", "hanuman", "gibbon")
LEVELS = (80, 120)

PROJECT_NAME = "The PRIMATEs software project"

PRIMATES_DESIGNERS = (
    "Elena Andreeva",
    "Begül Bilgin",
    "Andrey Bogdanov",
    "Atul Luykx",
    "Florian Mendel",
    "Bart Mennink",
    "Nicky Mouha",
    "Qingju Wang",
    "Kan Yasuda",
)
EIGHT_LANE_DESIGNER = "Jonas Bruun Jacobsen"

EVERY_ABI = (
    *("amd64", "x86", "aarch64", "armeabi", "arm", "riscv64", "riscv32", "ppc32", "ppc64"),
    *("sparcv8", "sparcv9", "mipso32", "mips32", "mips64", "ia64", "cellspu", "default"),
)
#: SUPERCOP has no ABI for AVR. This is the word that Ascon's entries use, for code that fits one.
EVERY_ABI_AND_AVR = (*EVERY_ABI, "avr")


@dataclass(frozen=True)
class Primitive:
    """A mode at one security level, on one lane (the original) or eight (-BS). Sizes are bytes."""

    mode: Mode
    level: int
    lanes: int

    @property
    def name(self) -> str:
        return f"{self.mode}{self.level}ref" if self.lanes == 1 else f"{self.mode}s{self.level}bs"

    @property
    def family(self) -> str:
        """The mode as the literature writes it, such as GIBBON-BS."""
        return self.mode.upper() + ("" if self.lanes == 1 else "-BS")

    @property
    def upstream_name(self) -> str | None:
        """SUPERCOP's own name for an original mode."""
        return f"primatesv1{self.mode}{self.level}" if self.lanes == 1 else None

    @property
    def block_bytes(self) -> int:
        return 5 * self.lanes

    @property
    def nonce_bytes(self) -> int:
        return self.level // 8

    @property
    def key_bytes(self) -> int:
        return self.level // 4 if self.mode == "ape" else self.level // 8

    @property
    def tag_bytes(self) -> int:
        return self.key_bytes * self.lanes if self.mode == "ape" else self.key_bytes

    @property
    def abytes(self) -> int:
        """CRYPTO_ABYTES. The one-lane APE keeps its designers' value, which is generous."""
        if self.mode != "ape":
            return self.tag_bytes
        if self.lanes == 1:
            return self.tag_bytes + self.nonce_bytes - 1
        return self.tag_bytes + self.block_bytes - 1

    @property
    def forgeable(self) -> bool:
        """Whether a forgery is known even when nonces never repeat (docs/security.md)."""
        return self.mode == "hanuman" or (self.mode == "ape" and self.lanes > 1)

    @property
    def designers(self) -> tuple[str, ...]:
        return PRIMATES_DESIGNERS + (() if self.lanes == 1 else (EIGHT_LANE_DESIGNER,))

    @property
    def checksum_small(self) -> str:
        return _checksums()[self.name][0]

    @property
    def checksum_big(self) -> str:
        return _checksums()[self.name][1]

    @property
    def backends(self) -> tuple["Backend", ...]:
        return tuple(backend for backend in BACKENDS.values() if self.lanes in backend.lanes)


@dataclass(frozen=True)
class Backend:
    """A folder of shared/ that implements shared/interface.h, and the implementation's name."""

    name: str
    architectures: tuple[str, ...] = EVERY_ABI
    #: As the compiler's -m flags spell them. Without them the back end stops at an #error.
    cpu_features: tuple[str, ...] = ()
    lanes: tuple[int, ...] = (1, 8)
    #: Quick enough on a desktop CPU for the big checksum in a default run.
    fast: bool = True


PRIMITIVES: dict[str, Primitive] = {
    primitive.name: primitive
    for primitive in (
        Primitive(mode, level, lanes) for lanes in (8, 1) for mode in MODES for level in LEVELS
    )
}

BACKENDS: dict[str, Backend] = {
    backend.name: backend
    for backend in (
        Backend("ref", EVERY_ABI_AND_AVR, fast=False),
        Backend("opt8", EVERY_ABI_AND_AVR, fast=False),
        Backend("opt32", EVERY_ABI_AND_AVR, fast=False),
        Backend("opt64"),
        Backend("avx2planes", ("amd64",), ("avx2",), lanes=(8,)),
        Backend("avx2", ("amd64",), ("avx2",)),
        Backend("avx512", ("amd64",), ("avx512f", "avx512bw", "avx512vl", "avx512vbmi", "gfni")),
        Backend("neon", ("aarch64",)),
    )
}


@cache
def _checksums() -> dict[str, list[str]]:
    lines = files("primates").joinpath("checksums.txt").read_text(encoding="ascii").splitlines()
    return {name: sums for name, *sums in map(str.split, lines) if name != "#"}

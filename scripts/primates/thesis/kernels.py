"""Programs that time a part of the cipher alone: its permutations, or a power of A."""

from importlib.resources import files
from pathlib import Path

from primates.generate.avx2planes import product_function
from primates.runner import build
from primates.runner.checks import Combination
from primates.spec import TAPS
from primates.table import PRIMITIVES

#: The operations that one sample spans.
REPEATS = 64


def permutations(combination: Combination) -> Path:
    return _program(combination, "permutations.h")


def matrices(combination: Combination) -> Path:
    """`combination` must be of avx2planes."""
    level = PRIMITIVES[combination.implementation.primitive].level
    return _program(combination, "matrices.h", products(level))


def products(level: int) -> str:
    """C that defines times_a1 and so on, up to the power that is MixColumns."""
    exponents = range(1, len(TAPS[level]) + 1)
    listed = " ".join(f"X({exponent})" for exponent in exponents)
    functions = (product_function(f"times_a{exponent}", level, exponent) for exponent in exponents)
    return "\n".join((*functions, f"#define EXPONENTS(X) {listed}"))


def _program(combination: Combination, main: str, definitions: str = "") -> Path:
    """Builds the combination's back end, with `main` in place of a mode."""
    implementation, compiler = combination.implementation, combination.compiler
    primitive = PRIMITIVES[implementation.primitive]
    source = (
        "#define _POSIX_C_SOURCE 200809L",
        f"#define PRIMATES_LEVEL {primitive.level}",
        f"#define PRIMATES_LANES {primitive.lanes}",
        f"#define REPEATS {REPEATS}",
        f'#include "shared/{implementation.name}/backend.h"',
        definitions,
        f'#include "{main}"\n',
    )
    sources = implementation.files | build.c_files("cycles.h")
    sources |= {
        name: (files(__package__) / "c" / name).read_bytes() for name in (main, "stopwatch.h")
    }
    sources["encrypt.c"] = "\n".join(source).encode()
    return build.link(compiler, [build.compile_files(compiler, sources)])

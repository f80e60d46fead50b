"""Builds and drives c/anneal.c."""

import os
import shlex
import subprocess
from pathlib import Path
from typing import NamedTuple

from primates.circuits.catalogue import ALL_CASES, Goal
from primates.circuits.netlist import AND, AND_NOT, NOT, OR, XOR, Circuit, Gate
from primates.errors import UserError

SOURCE = Path(__file__).parent / "c" / "anneal.c"

#: In the order of c/circuit.h's enumeration. There, a NOT is an XOR with a wire of ones.
OPERATIONS = (XOR, AND, OR, AND_NOT)


class Cooling(NamedTuple):
    moves: int
    hot: float
    cold: float


class Prices(NamedTuple):
    """What a circuit costs beyond its gates; c/overhead.h gives the model."""

    copy: float = 0
    and_not: float = 0
    depth: float = 0
    spill: float = 0
    registers: int = 0


class Priced(NamedTuple):
    cost: float
    circuit: Circuit


def _run(command: list[str], stdin: str = "") -> str:
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    except OSError as error:
        raise UserError(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode:
        reason = done.stderr.strip().partition("\n")[0] or f"status {done.returncode}"
        raise UserError(f"{command[0]} failed: {reason}")
    return done.stdout


def build(directory: Path) -> Path:
    """Compiles the annealer with $CC, or cc."""
    program = directory / "anneal"
    compiler = shlex.split(os.environ.get("CC") or "cc")
    _run([*compiler, "-O3", "-o", str(program), str(SOURCE), "-lm"])
    return program


def anneal(
    program: Path, goal: Goal, start: Circuit, cooling: Cooling, prices: Prices, seed: int
) -> Priced:
    """One cooling run. Wire 0 of anneal.c holds the ones, so the others move up by one."""
    numbers = [int(goal.linear), start.inputs + 1, len(start.gates), len(start.outputs)]
    # No sum of inputs has the bit above theirs, so a linear circuit never uses wire 0.
    numbers += [1 << start.inputs if goal.linear else ALL_CASES, *goal.inputs]
    for operation, left, right in start.gates:
        if operation == NOT:
            numbers += [OPERATIONS.index(XOR), left + 1, 0]
        else:
            numbers += [OPERATIONS.index(operation), left + 1, right + 1]
    numbers += [output + 1 for output in start.outputs]

    command = [str(word) for word in (program, seed, *cooling, *prices)]
    cost, *reply = _run(command, " ".join(map(str, numbers))).splitlines()
    *gate_lines, outputs = ([int(word) for word in line.split()] for line in reply)
    gates = tuple(
        Gate(OPERATIONS[operation], left - 1, right - 1)
        if left and right
        else Gate(NOT, left + right - 1, left + right - 1)
        for operation, left, right in gate_lines
    )
    return Priced(float(cost), Circuit(start.inputs, gates, tuple(wire - 1 for wire in outputs)))

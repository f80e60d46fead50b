"""The circuits that the project keeps, and what each must compute."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from primates.circuits.netlist import XOR, Circuit, parse
from primates.errors import UserError
from primates.spec import INVERSE_SBOX, SBOX, TAPS, Matrix, mix_matrix, multiply

DATA = Path(__file__).parent / "data"
BITS = 5
ALL_CASES = (1 << 2**BITS) - 1


@dataclass(frozen=True)
class Goal:
    """A function, as the values that a circuit must give for these values of its inputs.

    A value is a truth table or, if the function is linear, the set of inputs that a wire sums.
    """

    linear: bool
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]

    def met_by(self, circuit: Circuit) -> bool:
        """A proof for all inputs: XORs alone are linear, so for them a basis is enough."""
        if circuit.inputs != len(self.inputs):
            return False
        values = circuit.evaluate(self.inputs)
        if self.linear:
            return circuit.count(XOR) == len(circuit.gates) and tuple(values) == self.outputs
        return tuple(value & ALL_CASES for value in values) == self.outputs


def substitution(table: Sequence[int]) -> Goal:
    def planes(values: Sequence[int]) -> tuple[int, ...]:
        return tuple(
            sum((value >> bit & 1) << case for case, value in enumerate(values))
            for bit in range(BITS)
        )

    return Goal(False, planes(range(len(table))), planes(table))


def linear_map(matrix: Matrix) -> Goal:
    """Wire 5r + b is bit b of row r."""
    wires = range(BITS * len(matrix[0]))
    outputs = tuple(
        sum((multiply(row[wire // BITS], 1 << wire % BITS) >> bit & 1) << wire for wire in wires)
        for row in matrix
        for bit in range(BITS)
    )
    return Goal(True, tuple(1 << wire for wire in wires), outputs)


GOALS = {
    "sbox": substitution(SBOX),
    "inverse_sbox": substitution(INVERSE_SBOX),
    **{f"mix{level}": linear_map(mix_matrix(level)) for level in TAPS},
    **{f"step{level}": linear_map([list(taps)]) for level, taps in TAPS.items()},
}


def read(path: Path, goal: Goal) -> Circuit:
    """The circuit in a file, once it is proved to meet the goal."""
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    circuit = parse(text, str(path))
    if not goal.met_by(circuit):
        raise UserError(f"{path}: the circuit computes another function")
    return circuit


def load(name: str) -> Circuit:
    return read(DATA / f"{name}.txt", GOALS[name])

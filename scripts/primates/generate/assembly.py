"""The circuits as inline assembly, for the two machines on which compilers spill them badly."""

from collections.abc import Iterator, Sequence

from primates.c_text import header
from primates.circuits.catalogue import BITS, load
from primates.circuits.netlist import AND, AND_NOT, NOT, OR, XOR, Circuit, Gate
from primates.scheduling import Compute, Load, Machine, Step, Store, schedule
from primates.spec import ROW_SHIFTS

#: More tries gain about 1%, and every check of the generated files waits for them.
TRIES = 1200

#: Thumb-2 has 14 registers, less the pointer to the slots and perhaps a frame pointer.
THUMB = Machine(registers=12, memory_cost=1, destructive=False, spare_slots=14)
THUMB_MNEMONICS = {XOR: "eor", AND: "and", OR: "orr", AND_NOT: "bic"}

#: By level. The registers left over hold the pointer and the caller's loop.
AVR = {
    80: Machine(registers=22, memory_cost=2, destructive=True),
    120: Machine(registers=24, memory_cost=2, destructive=True),
}

#: A wire, and by how many columns its word has yet to be turned left.
Lagging = tuple[int, int]


class ThumbRound:
    """A circuit whose operations are instructions, each free to rotate its last operand.

    ShiftRows only notes that a value lags. A result lags as its first operand does, and an operand
    that does not lag goes first, so the rows have caught up by the end of MixColumns.
    """

    def __init__(self, inputs: int) -> None:
        self.inputs = inputs
        self.gates: list[Gate] = []

    def _emit(self, text: str, left: int, right: int, columns: int) -> int:
        rotation = f", ror #{-4 * columns % 32}" if columns % 8 else ""
        self.gates.append(Gate(text + rotation, left, right))
        return self.inputs + len(self.gates) - 1

    def caught_up(self, value: Lagging) -> Lagging:
        wire, lag = value
        return (self._emit("mov {0}, {2}", wire, wire, lag), 0) if lag else value

    def apply(self, circuit: Circuit, inputs: Sequence[Lagging]) -> list[Lagging]:
        values = list(inputs)
        for operation, left, right in circuit.gates:
            first, last = values[left], values[right]
            if operation == NOT:
                values.append((self._emit("mvn {0}, {2}", last[0], last[0], last[1]), 0))
                continue
            if operation != AND_NOT and last[1] == 0:
                first, last = last, first
            text = THUMB_MNEMONICS[operation] + " {0}, {1}, {2}"
            values.append((self._emit(text, first[0], last[0], last[1] - first[1]), first[1]))
        return [values[output] for output in circuit.outputs]

    def finished(self, outputs: Sequence[Lagging]) -> Circuit:
        wires = tuple(self.caught_up(output)[0] for output in outputs)
        return Circuit(self.inputs, tuple(self.gates), wires)


def rows_of(values: Sequence[Lagging]) -> list[Sequence[Lagging]]:
    return [values[start : start + BITS] for start in range(0, len(values), BITS)]


def reversed_rows(values: Sequence[Lagging]) -> list[Lagging]:
    return [value for row in reversed(rows_of(values)) for value in row]


def forward_round(level: int) -> Circuit:
    code = ThumbRound(BITS * len(ROW_SHIFTS[level]))
    rows = rows_of([(wire, 0) for wire in range(code.inputs)])
    shifted = [
        (wire, shift)
        for row, shift in zip(rows, ROW_SHIFTS[level], strict=True)
        for wire, _ in code.apply(load("sbox"), row)
    ]
    return code.finished(code.apply(load(f"mix{level}"), shifted))


def inverse_round(level: int) -> Circuit:
    code = ThumbRound(BITS * len(ROW_SHIFTS[level]))
    inputs = reversed_rows([(wire, 0) for wire in range(code.inputs)])
    rows = rows_of(reversed_rows(code.apply(load(f"mix{level}"), inputs)))
    outputs = []
    for row, shift in zip(rows, ROW_SHIFTS[level], strict=True):
        # One plane is turned at a cost, and the others catch up with it inside the S-box.
        first, *others = [(wire, -shift % 8) for wire, _ in row]
        outputs += code.apply(load("inverse_sbox"), [code.caught_up(first), *others])
    return code.finished(outputs)


def thumb_instructions(steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        if isinstance(step, Compute):
            yield step.operation.format(f"%{step.target}", f"%{step.left}", f"%{step.right}")
        else:
            mnemonic = "ldr" if isinstance(step, Load) else "str"
            yield f"{mnemonic} %{step.register}, [%[slots], #{4 * step.slot}]"


def avr_instructions(steps: Sequence[Step], places: Sequence[int]) -> Iterator[str]:
    """For a circuit of XORs, whose slot i is the byte at places[i]."""
    for step in steps:
        if isinstance(step, Load):
            yield f"ldd %{step.register}, Z+{places[step.slot]}"
        elif isinstance(step, Store):
            yield f"std Z+{places[step.slot]}, %{step.register}"
        elif step.target == step.right:
            yield f"eor %{step.target}, %{step.left}"
        else:
            if step.target != step.left:
                yield f"mov %{step.target}, %{step.left}"
            yield f"eor %{step.target}, %{step.right}"


def function(comment: str, name: str, lines: Sequence[str], machine: Machine, pointer: str) -> str:
    """A C function around the instructions; `pointer` is the constraint for the slots' address."""
    temporaries = [f"t{number}" for number in range(machine.registers)]
    text = "".join(f'        "{line}\\n\\t"\n' for line in lines)
    outputs = ", ".join(f'"=&r"({temporary})' for temporary in temporaries)
    return (
        f"/* {comment}: {len(lines)} instructions. */\n"
        f"PRIMATES_INLINE void {name}(void *slots)\n{{\n"
        f"    slice {', '.join(temporaries)};\n\n"
        f"    __asm__ volatile(\n{text}"
        f"        : {outputs}\n"
        f'        : [slots] "{pointer}"(slots)\n'
        f'        : "cc", "memory");\n}}\n'
    )


def thumb_header(level: int) -> dict[str, str]:
    forward = schedule(forward_round(level), THUMB, TRIES)
    inverse = schedule(inverse_round(level), THUMB, TRIES)
    slots = 1 + max(step.slot for step in forward + inverse if isinstance(step, Store))
    parts = [
        "/* The slots are a word for each row and plane, and then scratch words. */\n"
        f"enum {{ ROUND_SLOTS = {slots} }};\n",
        *(
            function(comment, name, list(thumb_instructions(steps)), THUMB, "r")
            for comment, name, steps in (
                ("A round without its constant", "words_round", forward),
                ("Its inverse", "words_inverse_round", inverse),
            )
        ),
    ]
    return header(f"generated/opt32/thumb_round{level}.h", "assembly", "\n".join(parts))


def avr_header(level: int) -> dict[str, str]:
    steps = schedule(load(f"mix{level}"), AVR[level], TRIES)
    rows = range(len(ROW_SHIFTS[level]))
    parts = []
    for comment, name, order in (
        ("MixColumns on a byte for each row and plane", "circuit_mix_columns", rows),
        ("Its inverse, on the rows reversed", "circuit_inverse_mix_columns", rows[::-1]),
    ):
        places = [BITS * row + bit for row in order for bit in range(BITS)]
        parts.append(function(comment, name, [*avr_instructions(steps, places)], AVR[level], "z"))
    return header(f"generated/opt8/avr_mix{level}.h", "assembly", "\n".join(parts))


def files() -> dict[str, str]:
    result: dict[str, str] = {}
    for level in ROW_SHIFTS:
        result |= thumb_header(level) | avr_header(level)
    return result

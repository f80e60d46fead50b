"""Fits a circuit into a few registers, with as few loads, stores and copies as a search finds.

The circuit works in place on numbered slots of memory: input i is read from slot i, and output i
is left there. Values that do not fit the registers wait in slots that are free at the time.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from primates.circuits.netlist import Circuit

NEVER = 1 << 30


@dataclass(frozen=True)
class Machine:
    registers: int
    #: What a load or a store costs, where a gate costs 1.
    memory_cost: int
    #: Whether a gate overwrites an operand, so that keeping both costs a copy.
    destructive: bool
    #: How many slots there are after the circuit's own.
    spare_slots: int = 0


class Load(NamedTuple):
    register: int
    slot: int


class Store(NamedTuple):
    register: int
    slot: int


class Compute(NamedTuple):
    """A gate's operation, on registers."""

    operation: str
    target: int
    left: int
    right: int


Step = Load | Store | Compute


class OutOfSlots(Exception):
    """More values are alive at once than the registers and slots hold."""


class _Allocator:
    """Runs the gates in one order. Belady's rule picks the register to give up."""

    def __init__(self, circuit: Circuit, machine: Machine, order: Sequence[int]) -> None:
        self.circuit = circuit
        self.steps: list[Step] = []
        self.now = 0
        self.free_registers = list(range(machine.registers))
        self.free_slots = set(range(circuit.inputs, circuit.inputs + machine.spare_slots))
        self.register: dict[int, int] = {}
        self.slot = {wire: wire for wire in range(circuit.inputs)}
        self.home = {wire: slot for slot, wire in enumerate(circuit.outputs)}
        #: By wire: the times at which it is still to be used, the next one last.
        self.uses = [[NEVER] for _ in range(circuit.inputs + len(order))]
        #: By slot: when its output is computed.
        self.due = [NEVER] * (circuit.inputs + machine.spare_slots)
        for time in reversed(range(len(order))):
            _, left, right = circuit.gates[order[time]]
            self.uses[left].append(time)
            self.uses[right].append(time)
            if (home := self.home.get(circuit.inputs + order[time])) is not None:
                self.due[home] = time
        for self.now, index in enumerate(order):
            self._compute(index)
        self._bring_outputs_home()

    def _compute(self, index: int) -> None:
        operation, left, right = self.circuit.gates[index]
        operands = self._fetch(left), self._fetch(right)
        for operand in (left, right):
            self.uses[operand].pop()
            self._release_if_dead(operand)
        wire = self.circuit.inputs + index
        self.register[wire] = self._take_register()
        self.steps.append(Compute(operation, self.register[wire], *operands))
        if self.home.get(wire) in self.free_slots:
            self._store(wire, self.home[wire])
            self._release_if_dead(wire)

    def _fetch(self, wire: int) -> int:
        if wire not in self.register:
            self.register[wire] = self._take_register()
            self.steps.append(Load(self.register[wire], self.slot[wire]))
        return self.register[wire]

    def _store(self, wire: int, slot: int) -> None:
        self.free_slots.remove(slot)
        self.slot[wire] = slot
        self.steps.append(Store(self.register[wire], slot))

    def _release_if_dead(self, wire: int) -> None:
        if self.uses[wire][-1] != NEVER or (wire in self.home and wire not in self.slot):
            return
        self.free_registers.append(self.register.pop(wire))
        if wire in self.slot and wire not in self.home:
            self.free_slots.add(self.slot.pop(wire))

    def _take_register(self) -> int:
        if self.free_registers:
            return self.free_registers.pop()
        # A value that is in memory already is half as dear to give up.
        uses, now, slot = self.uses, self.now, self.slot
        _, wire = max([((uses[w][-1] - now) << (w in slot), w) for w in self.register])
        if wire not in slot:
            self._store(wire, self._slot_for(wire))
        return self.register.pop(wire)

    def _slot_for(self, wire: int) -> int:
        """An output's own slot, or else the free one whose output is due last."""
        if self.home.get(wire) in self.free_slots:
            return self.home[wire]
        if not self.free_slots:
            self._forget_a_copy()
        return max((self.due[slot], -slot, slot) for slot in self.free_slots)[-1]

    def _forget_a_copy(self) -> None:
        for wire in self.register:
            if wire in self.slot and wire not in self.home:
                self.free_slots.add(self.slot.pop(wire))
                return
        raise OutOfSlots

    def _bring_outputs_home(self) -> None:
        strays = [wire for wire, home in self.home.items() if self.slot.get(wire) != home]
        for wire in strays:
            if wire not in self.register and not self.free_registers:
                raise OutOfSlots
            self._fetch(wire)
        self.steps += [Store(self.register[wire], self.home[wire]) for wire in strays]


def _cost(steps: Sequence[Step], machine: Machine) -> int:
    gates = [step for step in steps if isinstance(step, Compute)]
    copies = sum(gate.target not in (gate.left, gate.right) for gate in gates)
    return (len(steps) - len(gates)) * machine.memory_cost + copies * machine.destructive


def _moved(circuit: Circuit, order: list[int], start: int, stop: int) -> list[int]:
    """The order with one gate moved, and with it the gates that it may not pass."""
    later = stop > start
    low, high = sorted((start, stop))
    window = order[low : high + 1] if later else order[low : high + 1][::-1]
    tied = {circuit.inputs + order[start]}
    moving, staying = [], []
    for index in window:
        _, left, right = circuit.gates[index]
        wire = circuit.inputs + index
        if wire in tied or (later and (left in tied or right in tied)):
            tied.update((wire,) if later else (left, right))
            moving.append(index)
        else:
            staying.append(index)
    window = staying + moving
    return order[:low] + (window if later else window[::-1]) + order[high + 1 :]


def schedule(circuit: Circuit, machine: Machine, tries: int) -> list[Step]:
    """The best program that hill climbing on the order of the gates finds, the same every time."""
    draw = random.Random(0).random  # the one method whose sequence Python promises to keep
    order = list(range(len(circuit.gates)))
    steps = _Allocator(circuit, machine, order).steps
    cost = _cost(steps, machine)
    for _ in range(tries):
        start = int(draw() * len(order))
        reach = 8 << int(draw() * 5)
        stop = min(max(start + int((2 * draw() - 1) * reach), 0), len(order) - 1)
        candidate = _moved(circuit, order, start, stop)
        try:
            candidate_steps = _Allocator(circuit, machine, candidate).steps
        except OutOfSlots:
            continue
        if (candidate_cost := _cost(candidate_steps, machine)) <= cost:
            order, steps, cost = candidate, candidate_steps, candidate_cost
    return steps

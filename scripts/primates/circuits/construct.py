"""Circuits built without search, as starting points."""

import itertools
import random
from collections import Counter

from primates.circuits.catalogue import BITS, Goal
from primates.circuits.netlist import AND, NOT, XOR, Circuit, Gate


class Builder:
    def __init__(self, inputs: int) -> None:
        self.inputs = inputs
        self.gates: list[Gate] = []

    def add(self, operation: str, left: int, right: int) -> int:
        self.gates.append(Gate(operation, left, right))
        return self.inputs + len(self.gates) - 1

    def add_sums(self, sums: list[set[int]], rng: random.Random) -> list[int]:
        """A wire for each sum of wires, by Paar's rule: add the commonest pair first."""
        while pairs := Counter(
            pair for terms in sums for pair in itertools.combinations(sorted(terms), 2)
        ):
            most = max(pairs.values())
            pair = rng.choice([pair for pair, count in pairs.items() if count == most])
            wire = self.add(XOR, *pair)
            sums = [terms - {*pair} | {wire} if {*pair} <= terms else terms for terms in sums]
        return [min(terms) for terms in sums]

    def finish(self, outputs: list[int]) -> Circuit:
        return Circuit(self.inputs, tuple(self.gates), tuple(outputs))


def _members(bits: int) -> list[int]:
    return [index for index in range(bits.bit_length()) if bits >> index & 1]


def _monomials(truth_table: int) -> list[int]:
    """The algebraic normal form; a monomial is the set of its variables."""
    cases = _members(truth_table)
    return [term for term in range(2**BITS) if sum(case & ~term == 0 for case in cases) % 2]


def from_scratch(goal: Goal, rng: random.Random) -> Circuit:
    """Sums of inputs or, for a substitution, of their products."""
    builder = Builder(len(goal.inputs))
    if goal.linear:
        return builder.finish(builder.add_sums([set(_members(v)) for v in goal.outputs], rng))

    products = {1 << bit: bit for bit in range(BITS)}

    def product(term: int) -> int:
        if term not in products:
            bit = rng.choice(_members(term))
            products[term] = builder.add(AND, product(term ^ 1 << bit), bit)
        return products[term]

    forms = [_monomials(value) for value in goal.outputs]
    sums = builder.add_sums([{product(term) for term in form if term} for form in forms], rng)
    return builder.finish(
        [builder.add(NOT, w, w) if 0 in form else w for w, form in zip(sums, forms, strict=True)]
    )


def recurrence(step: Circuit) -> Circuit:
    """MixColumns as one step of its recurrence for each row."""
    builder = Builder(step.inputs)
    window = list(range(step.inputs))
    for _ in range(step.inputs // BITS):
        wires = list(window)
        for operation, left, right in step.gates:
            wires.append(builder.add(operation, wires[left], wires[right]))
        window = window[BITS:] + [wires[output] for output in step.outputs]
    return builder.finish(window)

"""One attempt at a better circuit."""

import random

from primates.circuits import construct
from primates.circuits.anneal import Cooling, Priced, anneal
from primates.circuits.catalogue import SIZE, Entry, load
from primates.circuits.netlist import Circuit

#: Much above this range a circuit grows without bound, and below it the search is stuck.
HOT = (0.22, 0.3)
COLD = 0.12

#: A move on a substitution tries all pairs of wires, so it gets fewer of them.
LINEAR_MOVES_PER_GATE = 20_000
SUBSTITUTION_MOVES_PER_GATE = 8_000


def attempt(entry: Entry, seed: int, effort: float, start: Circuit | None = None) -> Priced:
    """Anneals `start` at the entry's prices. Without one, first anneals a naive circuit for size.

    Size goes first because the prices make a rougher landscape, in which large changes are rare.
    """
    rng = random.Random(seed)
    goal = entry.goal
    stages = [entry.prices]
    if start is None:
        stages = [SIZE] if entry.prices == SIZE else [SIZE, entry.prices]
        if entry.step:
            start = construct.recurrence(load(entry.step))
        else:
            start = construct.from_scratch(goal, rng)
    moves_per_gate = LINEAR_MOVES_PER_GATE if goal.linear else SUBSTITUTION_MOVES_PER_GATE
    for prices in stages:
        cooling = Cooling(int(effort * moves_per_gate * len(start.gates)), rng.uniform(*HOT), COLD)
        found = anneal(goal, start, prices, cooling, rng.getrandbits(64))
        start = found.circuit
    return found

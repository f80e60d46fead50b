"""The circuits that the project keeps, and what each must compute."""

from pathlib import Path

from primates.circuits.netlist import Circuit, parse

DATA = Path(__file__).parent / "data"


def load(name: str) -> Circuit:
    path = DATA / f"{name}.txt"
    return parse(path.read_text(encoding="utf-8-sig", errors="replace"), str(path))

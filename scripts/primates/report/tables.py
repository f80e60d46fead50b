"""A report's tables as plain text cells, which the terminal, Markdown and the page all show."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from primates.ebacs import LONG_FROM, LONG_TO, NOISY_SPREAD, Quartiles
from primates.report.comparison import Comparison, Ratio
from primates.report.data import DIRECTIONS, LENGTHS, SHAPES, Machine, Measurement
from primates.report.findings import Finding
from primates.report.summary import Report

NO_FIGURE = "-"
NOISY, ACROSS_CLASSES = "?", "*"
NOT_COMPARABLE = "Figures from different hosts, ABIs or counters are not comparable."

_INPUTS = {"message": "message", "associated": "associated data", "both": "both"}
_CLASSES = {
    "constbranchindex": "class constbranchindex (meant to be constant-time)",
    "timingleaks": "class timingleaks (no such claim)",
    "": "no class given",
}


@dataclass
class Table:
    title: str
    #: Headings of the text columns, and of the figures to their right.
    labels: list[str]
    figures: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)


def number(value: float) -> str:
    return f"{value:.2f}"


def figure(value: Quartiles | None) -> str:
    return number(value.median) + NOISY * value.noisy if value else NO_FIGURE


def figure_with_quartiles(value: Quartiles | None) -> str:
    if not value:
        return NO_FIGURE
    return f"{figure(value)} ({number(value.lower)} to {number(value.upper)})"


def ratio(value: Ratio | None) -> str:
    if not value:
        return NO_FIGURE
    return number(value.value) + NOISY * value.noisy + ACROSS_CLASSES * value.across_classes


def heading(machine: Machine) -> str:
    return f"Host {machine.host}, {machine.abi}, counter {machine.counter}, CPU {machine.cpuid}"


def class_title(security_class: str) -> str:
    return _CLASSES.get(security_class, f"class {security_class}")


def legend(report: Report, comparison: Comparison) -> list[str]:
    """What the units and the marks in a machine's tables mean."""
    unit = comparison.machine.unit
    notes = [f"Long is the cost of each extra byte from {LONG_FROM} to {LONG_TO} bytes."]
    if unit == "ticks":
        notes.append("Ticks are those of the time-stamp counter, not core cycles.")
    notes.append(
        f"{NOISY} marks a noisy figure: its quartiles are over {NOISY_SPREAD:.0%} of it apart."
    )
    ratios = [comparison.ratio(measurement) for measurement in comparison.measurements]
    if any(each and each.across_classes for each in ratios):
        notes.append(f"{ACROSS_CLASSES} marks a ratio to a baseline of another class.")
    if not comparison.baselines and any(other.baselines for other in report.comparisons):
        notes.append("There are no ratios, since the baseline was not measured on this machine.")
    return notes


def rankings(report: Report, comparison: Comparison) -> list[Table]:
    """Each primitive's winner, fastest first, in a table for each class."""
    return list(_by_class(report, comparison, comparison.winners, "Fastest"))


def details(report: Report, comparison: Comparison) -> list[Table]:
    """Every figure of each winner, and the other combinations if any were measured."""
    tables = [_quartiles(report, comparison, winner) for winner in comparison.winners]
    if len(comparison.measurements) > len(comparison.winners):
        tables += _by_class(report, comparison, comparison.measurements, "Every combination")
    return tables


def _by_class(
    report: Report, comparison: Comparison, measurements: list[Measurement], title: str
) -> Iterator[Table]:
    for security_class in sorted({m.combination.security_class for m in measurements}):
        members = [m for m in measurements if m.combination.security_class == security_class]
        baseline = comparison.baseline_for(members[0])
        uses = Counter(m.combination for m in members)
        rows = [
            [
                m.combination.primitive,
                m.combination.implementation,
                report.compilers[m.combination.compiler]
                + (f" ({m.compiler_version})" if uses[m.combination] > 1 else ""),
                *(figure(m.per_byte(length)) for length in LENGTHS),
                *([ratio(comparison.ratio(m))] if baseline else []),
            ]
            for m in members
        ]
        yield Table(
            f"{title}: encryption in {comparison.machine.unit} per byte, "
            + class_title(security_class),
            ["primitive", "implementation", "compiler"],
            [*LENGTHS, *(["ratio"] if baseline else [])],
            rows,
            [f"The ratio is the long time over {baseline.combination.primitive}'s."]
            if baseline
            else [],
        )


def _quartiles(report: Report, comparison: Comparison, winner: Measurement) -> Table:
    rows = []
    for direction in DIRECTIONS:
        for shape in SHAPES:
            figures = [winner.per_byte(length, direction, shape) for length in LENGTHS]
            if any(figures):
                rows.append([direction, _INPUTS[shape], *map(figure_with_quartiles, figures)])
    key = winner.combination
    return Table(
        f"{key.primitive}/{key.implementation}, {report.compilers[key.compiler]}, "
        f"{key.security_class or 'no class'}: {comparison.machine.unit} per byte (quartiles)",
        ["direction", "input"],
        list(LENGTHS),
        rows,
    )


def subject(report: Report, finding: Finding) -> str:
    """What a finding is about. The host is named only if the findings' data has several."""
    name = "/".join(filter(None, (finding.primitive, finding.implementation)))
    compilers = ", ".join(report.compilers[compiler] for compiler in finding.compilers)
    place = f" on {finding.host} ({finding.abi})" if report.several_hosts else ""
    return name + place + (f" with {compilers}" if compilers else "")


def news(report: Report) -> list[tuple[str, list[Finding]]]:
    """The findings under their headings: those that fail a run, then those that do not."""
    groups = (
        ("Bad news", [finding for finding in report.findings if finding.kind.fails]),
        ("Not failures", [finding for finding in report.findings if not finding.kind.fails]),
    )
    return [(title, findings) for title, findings in groups if findings]

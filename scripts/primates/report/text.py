"""Keeping text from a data file inert, and short enough to read."""

import re
from collections import Counter
from collections.abc import Iterable

from primates.terminal import printable

MAX_SHOWN = 300

#: Flags that nearly every SUPERCOP compiler line has, so that they tell a reader nothing.
_USUAL_FLAGS = frozenset(
    {"-march=native", "-mtune=native", "-fwrapv", "-fPIC", "-fPIE", "-gdwarf-4", "-Wall"}
    | {"-Qunused-arguments", "-fomit-frame-pointer"}
)


def excerpt(text: str) -> str:
    return printable(text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + "...")


def markdown_text(text: str) -> str:
    """Escapes markup, HTML, table bars, mathematics and whatever GitHub would make a link of."""
    return re.sub(r"[\\`*_\[\]<>|&~#$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", text)


def spreadsheet_text(text: str) -> str:
    """An apostrophe stops a spreadsheet from taking the cell for a formula."""
    return "'" + text if text.startswith(("=", "+", "-", "@")) else text


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def compiler_words(command: str) -> list[str]:
    """A data file writes a compiler's command line with underscores for its spaces."""
    return re.split(r"_(?=-)", command.rstrip("_"))


def compiler_labels(commands: Iterable[str]) -> dict[str, str]:
    """A name such as "gcc -O3" for each command, or all of it where two would be alike."""
    words = {command: compiler_words(command) for command in commands}
    short = {
        command: " ".join(word for word in parts if word not in _USUAL_FLAGS)
        for command, parts in words.items()
    }
    uses = Counter(short.values())
    return {
        command: label if uses[label] == 1 else " ".join(words[command])
        for command, label in short.items()
    }

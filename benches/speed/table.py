"""Rows of figures as a Markdown table."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


def size(count: float) -> str:
    return f"{count / 1e6:,.0f} MB"


def whole(count: float) -> str:
    return f"{count:,.0f}"


@dataclass(frozen=True)
class Row:
    """Two figures in one unit. The table divides the second by the first."""

    title: str
    unit: Callable[[float], str]
    first: float
    second: float | None = None

    def cells(self) -> list[str]:
        if self.second is None:
            return [self.title, self.unit(self.first), "", ""]
        return [self.title, self.unit(self.first), self.unit(self.second), f"{self.second / self.first:.2f}x"]


def print_table(headings: Sequence[str], rows: Iterable[Row]) -> None:
    """Prints each row as soon as it is measured, in as many columns as there are headings."""
    print(f"\n| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row.cells()[: len(headings)])} |", flush=True)


def percentile(values: Sequence[float], rank: int) -> float:
    """By nearest rank, so always a value that was measured."""
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]

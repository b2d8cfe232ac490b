"""Reads places out of answers, and counts what it took to get them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int


@dataclass
class Effort:
    calls: int = 0
    size: int = 0

    def count(self, answer: str) -> str:
        self.calls += 1
        self.size += len(answer.encode())
        return answer


def definitions_in(answer: str) -> list[Place]:
    return [Place(file, int(line)) for file, line in re.findall(r"^\S+ \(\w+\) (\S+):(\d+)", answer, re.MULTILINE)]


def sites_in(answer: str) -> Iterator[Place]:
    """A site is an indented line number, under the name of its file."""
    file = ""
    for line in answer.splitlines():
        if site := re.match(r"    (\d+)[ :]", line):
            yield Place(file, int(site[1]))
        elif re.fullmatch(r"  \S+", line):
            file = line.strip()


def bare(symbol: str) -> str:
    return re.split(r"[.:]", symbol)[-1]

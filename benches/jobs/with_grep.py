"""The jobs as they are done with rg and a read tool, by a script that never takes a wrong turn."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from answers import Effort, Place

# How many lines are read on each side of a hit, to tell what it is, and from the start of a function.
CONTEXT = 10
FUNCTION = 50


@dataclass
class Baseline:
    root: Path

    def search(self, effort: Effort, *arguments: str) -> list[Place]:
        command = ["rg", "--line-number", "--sort=path", "--type=py", "--type=ts", *arguments, "."]
        found = subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=True).stdout
        hits = (hit.split(":", 2) for hit in effort.count(found).split("\n") if hit)
        return [Place(file.removeprefix("./"), int(line)) for file, line, _ in hits]

    def read(self, effort: Effort, file: str, numbers: set[int]) -> None:
        lines = enumerate((self.root / file).read_text().split("\n"), 1)
        effort.count("".join(f"{number}\t{text}\n" for number, text in lines if number in numbers))

    def rename(self, effort: Effort, name: str) -> None:
        """One search, and one read for each file with a hit."""
        for file, hits in groupby(self.search(effort, "--word-regexp", name), key=lambda hit: hit.file):
            self.read(effort, file, {hit.line + step for hit in hits for step in range(-CONTEXT, CONTEXT + 1)})

    def find(self, effort: Effort, word: str, function: Place) -> None:
        """One search, and a read of the right function at the first try."""
        self.search(effort, "--ignore-case", word)
        self.read(effort, function.file, set(range(function.line, function.line + FUNCTION)))

    def follow(self, effort: Effort, names: Sequence[str]) -> None:
        """A search for each function's definition, and a read of the first."""
        for name in names:
            file, line = self.search(effort, rf"(def|function) {name}\b")[0]
            self.read(effort, file, set(range(line, line + FUNCTION)))

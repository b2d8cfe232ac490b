"""A file of tasks, with the repositories that they are about and their right answers."""

import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Task:
    id: str
    text: str
    answer: str
    # The commit that the answer comes from. Without one, the answer is model-labelled.
    fix: str | None = None


@dataclass(frozen=True)
class Repository:
    url: str
    commit: str
    about: str
    tasks: list[Task]

    @property
    def owner(self) -> str:
        return self.url.split("/")[-2]

    @property
    def name(self) -> str:
        return self.url.split("/")[-1]


def load(path: Path) -> list[Repository]:
    return [
        Repository(**{**entry, "tasks": [Task(**task) for task in entry["tasks"]]})
        for entry in tomllib.loads(path.read_text())["repositories"]
    ]

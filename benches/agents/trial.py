"""A trial's folder: where things are in it, and its log."""

import fcntl
import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

ARMS = ("plain", "graph")


def arm_of(run: str) -> str:
    return run.split("-")[0]


@dataclass(frozen=True)
class Call:
    task: str
    tool: str
    arguments: dict[str, object]
    bytes: int


@dataclass(frozen=True)
class Trial:
    folder: Path

    @property
    def binary(self) -> Path:
        return self.folder / "bin/callweave"

    @property
    def task_list(self) -> Path:
        return self.folder / "tasks.json"

    def roots(self) -> dict[str, Path]:
        """The checkout that each task is about."""
        return {task: self.checkout(name) for task, name in json.loads(self.task_list.read_text()).items()}

    def checkout(self, name: str) -> Path:
        return self.folder / "repos" / name

    def index_of(self, root: Path) -> Path:
        """Outside the checkout, so that both arms search the same files."""
        return self.folder / "indexes" / root.name

    def environment(self, root: Path) -> dict[str, str]:
        return {**os.environ, "CALLWEAVE_DIR": str(self.index_of(root))}

    def runs(self, patterns: list[str]) -> list[str]:
        return sorted({run.name for pattern in patterns or ["*"] for run in (self.folder / "runs").glob(pattern)})

    def record_call(self, run: str, call: Call, output: str) -> None:
        folder = self.folder / "runs" / run
        folder.mkdir(parents=True, exist_ok=True)
        with open(folder / "calls.jsonl", "a+") as log:
            # An agent may make several calls at once, and each needs a number of its own.
            fcntl.flock(log, fcntl.LOCK_EX)
            log.seek(0)
            name = f"{len(log.readlines()) + 1:03}-{call.task}.txt"
            (folder / name).write_text(f"{call.tool} {json.dumps(call.arguments)}\n\n{output}\n")
            print(json.dumps(asdict(call)), file=log)

    def calls(self, run: str) -> list[Call]:
        log = self.folder / "runs" / run / "calls.jsonl"
        return [Call(**json.loads(line)) for line in log.read_text().splitlines()] if log.exists() else []

    def record_answer(self, run: str, task: str, text: str) -> None:
        path = self._answer_file(run, task)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def answer(self, run: str, task: str) -> str | None:
        path = self._answer_file(run, task)
        return path.read_text() if path.exists() else None

    def _answer_file(self, run: str, task: str) -> Path:
        return self.folder / "runs" / run / "answers" / f"{task}.txt"

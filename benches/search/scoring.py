"""Makes queries from a repository's history, and judges a search's answers."""

import re
import statistics
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

SOURCE = re.compile(r"\.(py|tsx?|jsx?|go|rs|java|kt|cs|php|rb|c|cc|cpp|h|swift|scala)$")
TEST = re.compile(r"(^|/)(tests?|spec|__tests__|migrations|lang|locales?)/|[._](test|spec)s?\.|(^|/)test_|Tests?[./]")
CHORE = re.compile(
    r"\b(bump|typos?|lint|format|release|revert|upgrade|merge|clippy|translat\w+|docs?|comments?|review|feedback"
    r"|version)\b",
    re.IGNORECASE,
)
LABEL = re.compile(r"^(\w+ )?#\d+:? *|^[\w/,. ()!-]{1,30}: +| *\(#\d+\)")
PATH = re.compile(r"[\w@.\-/\[\]+$]+\.\w+")
BUDGET = 12_000


@dataclass
class Query:
    text: str
    files: list[str]
    # The right lines, such as those that a commit replaced or stood next to. Each occurs once in its file.
    lines: list[str]


@dataclass
class Verdict:
    named: list[str]
    # The place of the first right file among those named, from 1, or 0 if there is none.
    rank: int
    shown: bool
    size: int


class Figures(NamedTuple):
    queries: int
    first: float
    top5: float
    shown: float
    median_bytes: int


def git(repo: Path, *arguments: str) -> str:
    command: list[str | Path] = ["git", "-C", repo, *arguments]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False).stdout


def unpack(repo: Path, revision: str, tree: Path) -> None:
    """A checkout, unlike an archive, goes on past a blob that the repository lacks."""
    subprocess.run(["git", "clone", "--quiet", "--shared", "--no-checkout", repo, tree], check=True)
    git(tree, "reset", "--quiet", revision)
    git(tree, "checkout", "--", ".")


def sources(tree: Path) -> set[str]:
    return {file for file in git(tree, "ls-files").splitlines() if SOURCE.search(file)}


def is_telling(line: str, file: list[str]) -> bool:
    """Whether an answer that has this line must have shown this place in the file. All lines are stripped."""
    return len(line) >= 25 and file.count(line) == 1 and not re.match(r"(import|from|use|using) ", line)


def queries(repo: Path, span: str, tree: Path) -> Iterator[Query]:
    for entry in git(repo, "log", "--reverse", "--no-merges", "--format=%H %s", span).splitlines():
        commit, _, subject = entry.partition(" ")
        text = LABEL.sub("", subject).strip()
        if len(text.split()) < 5 or CHORE.search(subject) or text.startswith("-"):
            continue
        changed = git(repo, "diff-tree", "--no-commit-id", "--name-only", "-r", commit).splitlines()
        files = [file for file in changed if SOURCE.search(file) and not TEST.search(file)]
        if not 1 <= len(files) <= 3 or not all((tree / file).is_file() for file in files):
            continue
        lines = []
        for file in files:
            old = [line.strip() for line in (tree / file).read_text(errors="replace").splitlines()]
            diff = git(repo, "show", "--format=", "--unified=1", commit, "--", file).splitlines()[4:]
            near = (line[1:].strip() for line in diff if line[:1] in ("-", " "))
            lines += [line for line in near if is_telling(line, old)]
        if lines:
            yield Query(text, files, lines)


def judge(query: Query, answer: str, files: set[str]) -> Verdict:
    read = answer.encode()[:BUDGET].decode(errors="ignore")
    named = list(dict.fromkeys(path for path in PATH.findall(read) if path in files))
    rank = next((place for place, path in enumerate(named, 1) if path in query.files), 0)
    return Verdict(named, rank, any(line in read for line in query.lines), len(answer.encode()))


def figures(verdicts: list[Verdict]) -> Figures:
    return Figures(
        queries=len(verdicts),
        first=round(statistics.mean(verdict.rank == 1 for verdict in verdicts), 3),
        top5=round(statistics.mean(1 <= verdict.rank <= 5 for verdict in verdicts), 3),
        shown=round(statistics.mean(verdict.shown for verdict in verdicts), 3),
        median_bytes=int(statistics.median(verdict.size for verdict in verdicts)),
    )

"""How callweave, codegraph and the bare parser are obtained and called."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from abc import ABC, abstractmethod
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from mcp_host import Call
from measuring import Command, Cost, measure

REPOSITORY = Path(__file__).resolve().parents[2]
PEER_VERSION = "1.6.1"


class Symbol(NamedTuple):
    file: str
    line: int
    name: str


class Contender(ABC):
    """A tool, with a copy of the corpus that is its alone."""

    root: Path
    index_folder: Path

    def drop_index(self) -> None:
        shutil.rmtree(self.index_folder, ignore_errors=True)

    def ensure_index(self) -> None:
        measure(self.update() if self.index_folder.exists() else self.first_index())

    @abstractmethod
    def first_index(self) -> Command: ...

    @abstractmethod
    def update(self) -> Command: ...

    @abstractmethod
    def server(self) -> Command: ...

    @abstractmethod
    def references(self, symbol: Symbol) -> Call: ...

    @abstractmethod
    def callers(self, symbol: Symbol, depth: int) -> Call: ...


class Callweave(Contender):
    def __init__(self, program: Path, root: Path) -> None:
        self.program = program
        self.root = root
        self.index_folder = root / ".callweave"

    def command(self, *words: str, **variables: str) -> Command:
        inherited = {key: value for key, value in os.environ.items() if key not in ("CALLWEAVE_DIR", "CALLWEAVE_WATCH")}
        return Command([self.program, "--root", self.root, *words], self.root, inherited | variables)

    def first_index(self) -> Command:
        return self.command("index", "--syntax-only")

    def update(self) -> Command:
        return self.first_index()

    def server(self) -> Command:
        return self.command("mcp", "--syntax-only")

    def server_without_watcher(self) -> Command:
        return self.command("mcp", "--syntax-only", CALLWEAVE_WATCH="0")

    def references(self, symbol: Symbol) -> Call:
        return Call("find_references", {"symbol": f"{symbol.file}:{symbol.line}"})

    def callers(self, symbol: Symbol, depth: int) -> Call:
        place = f"{symbol.file}:{symbol.line}"
        return Call("get_call_graph", {"symbol": place, "direction": "callers", "depth": depth})

    def call_targets(self) -> list[Symbol]:
        """One entry for each call edge."""
        edges = measure(self.command("export", "--format", "edges")).output.splitlines()
        targets = (json.loads(edge)["to"] for edge in edges)
        return [Symbol(target["file"], target["line"], target["name"]) for target in targets]

    def parsed_files(self) -> list[tuple[str, Path]]:
        """Each with its language. No command lists them, so this reads the database."""
        database = next(path for path in self.index_folder.iterdir() if path.suffix in (".db", ".sqlite"))
        with closing(sqlite3.connect(database)) as connection:
            rows = connection.execute("SELECT language, path FROM files WHERE state = 0").fetchall()
        return [(language, self.root / path) for language, path in rows]

    def parsed_lines(self) -> int:
        return sum(path.read_bytes().count(b"\n") for _, path in self.parsed_files())


class Codegraph(Contender):
    def __init__(self, work: Path, root: Path) -> None:
        self.root = root
        self.index_folder = root / ".codegraph"
        prefix = work / f"codegraph-{PEER_VERSION}"
        program = prefix / "node_modules/.bin/codegraph"
        if not program.exists():
            npm = ["npm", "install", "--loglevel=error", "--no-audit", "--no-fund", "--ignore-scripts", "--prefix"]
            package = f"@colbymchenry/codegraph@{PEER_VERSION}"
            subprocess.run([*npm, str(prefix), package], check=True, stdout=sys.stderr)
        home = root.with_name("home")
        home.mkdir()
        self._launcher = [*without_network(), str(program)]
        self._environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DO_NOT_TRACK": "1",
            "CODEGRAPH_TELEMETRY": "0",
            "CODEGRAPH_NO_UPDATE_CHECK": "1",
            "CODEGRAPH_NO_DOWNLOAD": "1",
            # Its daemon would outlive the run, and take a share of the cores from the next measurement.
            "CODEGRAPH_NO_DAEMON": "1",
            "CODEGRAPH_MCP_TOOLS": "explore,callers,impact",
        }

    def command(self, *words: str) -> Command:
        return Command([*self._launcher, *words], self.root, self._environment)

    def first_index(self) -> Command:
        return self.command("init", "-y", str(self.root))

    def update(self) -> Command:
        return self.command("sync", str(self.root))

    def server(self) -> Command:
        return self.command("serve", "--mcp")

    def references(self, symbol: Symbol) -> Call:
        return Call("codegraph_callers", {"symbol": symbol.name, "file": symbol.file})

    def callers(self, symbol: Symbol, depth: int) -> Call:
        return Call("codegraph_impact", {"symbol": symbol.name, "file": symbol.file, "depth": depth})

    def explore(self, symbol: Symbol) -> Call:
        return Call("codegraph_explore", {"query": symbol.name})


def without_network() -> list[str]:
    """The words to put before a command to cut it off from the network, where the system permits that."""
    for words in (["unshare", "-n"], ["unshare", "-rn"]):
        if (
            shutil.which("unshare")
            and subprocess.run([*words, "true"], capture_output=True, check=False).returncode == 0
        ):
            return words
    print("unshare is not permitted here, so codegraph keeps its network", file=sys.stderr)
    return []


def built(variable: str, kind: str, name: str) -> Path:
    """The program that an environment variable names, or else a release build of it."""
    if chosen := os.environ.get(variable):
        return Path(chosen).resolve()
    cargo = ["cargo", "build", "--release", "--locked", "--message-format=json-render-diagnostics", kind, name]
    messages = subprocess.run(cargo, cwd=REPOSITORY, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    return Path(next(filter(None, (json.loads(message).get("executable") for message in messages))))


def parse_only(parser: Path, ours: Callweave) -> Cost:
    """Bare tree-sitter on the files that callweave has parsed."""
    listing = "".join(f"{language}\t{path}\n" for language, path in ours.parsed_files())
    return measure(Command([parser], ours.root), listing)

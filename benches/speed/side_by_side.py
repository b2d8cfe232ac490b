"""The rows that compare callweave with codegraph on Django."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from contenders import Callweave, Codegraph, Contender, Symbol
from corpora import EDITS, Edit, called_by_edits
from mcp_host import Call, connect, seconds_to_tool_list
from measuring import Command, Cost, folder_bytes, measure
from table import Row, duration, percentile, size

SEED = 1
HUBS = 20
DEPTH = 3
EDITS_WHILE_SERVING = 20


@dataclass
class SideBySide:
    ours: Callweave
    peer: Codegraph | None
    repeats: int
    sample: int

    def row(self, title: str, unit: Callable[[float], str], figure: Callable[[Contender], float]) -> Row:
        return Row(title, unit, figure(self.ours), figure(self.peer) if self.peer else None)

    @cached_property
    def peer_index(self) -> Cost | None:
        """Taken once, as it is slow."""
        return first_index(self.peer, 1) if self.peer else None

    def against_peer_index(self, title: str, ours: Cost) -> Iterator[Row]:
        peer = self.peer_index
        yield Row(title, duration, ours.seconds, peer.seconds if peer else None)
        yield Row("... peak memory", size, ours.peak_bytes, peer.peak_bytes if peer else None)
        yield self.row("... on disk", size, lambda tool: folder_bytes(tool.index_folder))

    def index(self) -> Iterator[Row]:
        yield from self.against_peer_index("First `index --syntax-only`", first_index(self.ours, self.repeats))

    def settled(self) -> Iterator[Row]:
        self.ours.drop_index()
        cost = measure(self.ours.command("index", "--json"))
        for server in json.loads(cost.output)["servers"]:
            if server["waiting_files"]:
                raise RuntimeError(f"not settled, so see `callweave doctor` or leave this row out: {server}")
        yield from self.against_peer_index("First `index` with servers, settled", cost)

    def edit(self) -> Iterator[Row]:
        self.ensure_indexes()
        yield self.row("Update with nothing changed", duration, lambda tool: self.update(tool, None))
        for edit in EDITS:
            peer = self.update(self.peer, edit) if self.peer else None
            yield Row(f"Update after an edit {edit.title}", duration, self.update(self.ours, edit), peer)

    def update(self, tool: Contender, edit: Edit | None) -> float:
        def once() -> float:
            if edit:
                edit.apply(tool.root)
            return measure(tool.update()).seconds

        return median(once() for _ in range(self.repeats))

    def questions(self) -> Iterator[Row]:
        ours, peer = self.ours, self.peer
        self.ensure_indexes()
        symbols = choose_symbols(ours.call_targets(), self.sample)
        watched = ask_all(ours.server(), questions_about(ours, symbols))
        theirs = ask_all(peer.server(), questions_about(peer, symbols)) if peer else None
        yield from spread("Warm question, live watcher", watched, theirs)
        yield Row("... slowest", duration, max(watched), max(theirs) if theirs else None)
        if peer:
            explored = ask_all(peer.server(), [peer.explore(symbol) for symbol in symbols])
            yield from spread("The same, against `codegraph_explore`", watched, explored)
        scanned = ask_all(ours.server_without_watcher(), questions_about(ours, symbols))
        yield from spread("Warm question, no watcher", scanned, None)
        for edit in EDITS:
            yield from spread(f"Question right after an edit {edit.title}", ask_after_edits(ours, edit), None)

    def start(self) -> Iterator[Row]:
        self.ensure_indexes()
        yield self.row("MCP start to `tools/list`", duration, lambda tool: self.startup(tool, has_index=True))
        yield self.row("... with no index", duration, lambda tool: self.startup(tool, has_index=False))

    def startup(self, tool: Contender, has_index: bool) -> float:
        command = self.ours.command("mcp") if tool is self.ours else tool.server()

        def once() -> float:
            if not has_index:
                tool.drop_index()
            return seconds_to_tool_list(command)

        return median(once() for _ in range(self.repeats * 3))

    def ensure_indexes(self) -> None:
        for tool in filter(None, (self.ours, self.peer)):
            tool.ensure_index()


def first_index(tool: Contender, repeats: int) -> Cost:
    """The run whose time is the median."""

    def once() -> Cost:
        tool.drop_index()
        return measure(tool.first_index())

    return sorted(once() for _ in range(repeats))[repeats // 2]


def seeded_sample(call_targets: Sequence[Symbol], sample: int) -> list[Symbol]:
    return random.Random(SEED).sample(sorted(set(call_targets)), sample)


def choose_symbols(call_targets: Sequence[Symbol], sample: int) -> list[Symbol]:
    """A seeded sample of what is called, then what is called most."""
    return seeded_sample(call_targets, sample) + [symbol for symbol, _ in Counter(call_targets).most_common(HUBS)]


def questions_about(tool: Contender, symbols: Sequence[Symbol]) -> list[Call]:
    return [call for symbol in symbols for call in (tool.references(symbol), tool.callers(symbol, DEPTH))]


def ask_all(server: Command, calls: Sequence[Call]) -> list[float]:
    with connect(server) as host:
        # The first answer waits for the server to open its index, which is not what "warm" means.
        host.ask(calls[0])
        return [host.ask(call)[0] for call in calls]


def ask_after_edits(ours: Callweave, edit: Edit) -> list[float]:
    """Each answer must show the line that was just written."""
    times = []
    with connect(ours.server()) as host:
        host.ask(ours.references(called_by_edits(ours.root)))
        for _ in range(EDITS_WHILE_SERVING):
            word = edit.apply(ours.root)
            tool, arguments = ours.references(called_by_edits(ours.root))
            seconds, text = host.ask(Call(tool, {**arguments, "limit": 1000}))
            if word not in text:
                raise RuntimeError(f"a stale answer, without {word}:\n{text}")
            times.append(seconds)
    return times


def spread(title: str, first: Sequence[float], second: Sequence[float] | None) -> Iterator[Row]:
    for label, rank in ((f"{title}, p50", 50), ("... p95", 95)):
        yield Row(label, duration, percentile(first, rank), percentile(second, rank) if second else None)

"""The rows for the two questions that search all of Django's text."""

from collections.abc import Iterator
from statistics import median

from contenders import Callweave
from measuring import Command, measure
from side_by_side import ask_all, seeded_sample, spread
from table import Row, duration

SEARCHES = {
    "A rare literal": ["-F", "CSRF_TRUSTED_ORIGINS"],
    "A common literal": ["-F", "queryset"],
    "A regular expression": [r"def get_\w+_(url|name)\("],
    "Ignoring case": ["-i", "timezone"],
}
SYMBOLS = 200


def against_ripgrep(ours: Callweave, repeats: int) -> Iterator[Row]:
    ours.ensure_index()
    for title, words in SEARCHES.items():
        # Without a path, rg would search its standard input.
        commands = Command(["rg", "--no-config", "-n", *words, "."], ours.root), ours.command("grep", *words)
        # In turns, so that a change of load meets both alike. The first turn only warms the caches.
        turns = [[measure(command).seconds for command in commands] for _ in range(1 + repeats * 5)][1:]
        yield Row(title, duration, median(turn[0] for turn in turns), median(turn[1] for turn in turns))


def warm_references(ours: Callweave) -> Iterator[Row]:
    ours.ensure_index()
    calls = [ours.references(symbol) for symbol in seeded_sample(ours.call_targets(), SYMBOLS)]
    times = ask_all(ours.server(), calls)
    yield from spread(f"{SYMBOLS} seeded symbols", times, None)
    yield Row("... slowest", duration, max(times))
